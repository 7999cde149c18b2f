package gunheat.runtime;

/** Reads the translator's records of places in the source. A site is the address of such a record. */
public final class Sites {
    private Sites() {}

    // A site's words.
    private static final int METHOD = 0;
    private static final int LINE = 4;
    private static final int CALLER = 8;
    // A method's words.
    private static final int CLASS_NAME = 0;
    private static final int METHOD_NAME = 4;
    private static final int FILE_NAME = 8;
    private static final int OWN = 12;

    /** Returns the site of the call, if a site's method was inlined, and otherwise 0. */
    public static int callerOf(int site) {
        return Memory.getInt(site + CALLER);
    }

    /** Reports whether a site is in one of the program's own classes. */
    public static boolean isOwn(int site) {
        return Memory.getInt(Memory.getInt(site + METHOD) + OWN) != 0;
    }

    public static StackTraceElement describe(int site) {
        String file = name(site, FILE_NAME);
        int line = Memory.getInt(site + LINE);
        return new StackTraceElement(
                name(site, CLASS_NAME), name(site, METHOD_NAME), file.isEmpty() ? null : file, line == 0 ? -1 : line);
    }

    private static String name(int site, int word) {
        return (String) Memory.objectAt(Memory.getInt(Memory.getInt(site + METHOD) + word));
    }
}
