package java.lang;

import gunheat.runtime.Search;

final class StringUTF16Patch {
    private static boolean isBigEndian() {
        return false;
    }

    private static int indexOfUnsafe(byte[] text, int length, byte[] pattern, int patternLength, int start) {
        return Search.indexOf(text, length, pattern, patternLength, start, 1);
    }

    public static int indexOfLatin1Unsafe(byte[] text, int length, byte[] pattern, int patternLength, int start) {
        byte[] widened = new byte[2 * patternLength];
        for (int i = 0; i < patternLength; i++) {
            widened[2 * i] = pattern[i];
        }
        return Search.indexOf(text, length, widened, patternLength, start, 1);
    }
}
