package gunheat.compiler;

import gunheat.runtime.Memory;

/** The compiler's only way to files. The native methods are those of sandbox/java/ecj/host.go. */
final class Host {
    private Host() {}

    /** The version of the language, such as 21. */
    static final int RELEASE = 0;
    /** The paths of the files to compile, one to a line. */
    static final int ROOTS = 1;
    /** The text of the file with a given path. */
    static final int TEXT = 2;
    /** The path of the file that declares a given type. */
    static final int SOURCE_OF = 3;

    private static final int CLASS = 4;
    private static final int PACKAGE = 5;

    /** Returns the answer's length in bytes, or -1 if there is none. */
    private static native int ask(int question, int name, int nameBytes);

    private static native int takeAnswer(int buffer);

    private static native int putClass(int name, int nameBytes, int content, int contentBytes);

    private static native int putMistake(int file, int fileBytes, int message, int messageBytes, int offset);

    private static int lengthOf(int question, char[] name) {
        return ask(question, Memory.elementsOf(name), 2 * name.length);
    }

    /** Returns null if there is no answer. */
    static char[] text(int question, char[] name) {
        int length = lengthOf(question, name);
        if (length < 0) {
            return null;
        }
        char[] answer = new char[length / 2];
        takeAnswer(Memory.elementsOf(answer));
        return answer;
    }

    /** Returns null if there is no such class. Its name has slashes. */
    static byte[] classFile(char[] name) {
        int length = lengthOf(CLASS, name);
        if (length < 0) {
            return null;
        }
        byte[] answer = new byte[length];
        takeAnswer(Memory.elementsOf(answer));
        return answer;
    }

    static boolean isPackage(char[] name) {
        return lengthOf(PACKAGE, name) >= 0;
    }

    static void deliver(char[] name, byte[] content) {
        putClass(Memory.elementsOf(name), 2 * name.length, Memory.elementsOf(content), content.length);
    }

    static void report(char[] file, char[] message, int offset) {
        putMistake(Memory.elementsOf(file), 2 * file.length, Memory.elementsOf(message), 2 * message.length, offset);
    }
}
