package java.lang;

import gunheat.runtime.Search;

final class StringUTF16Patch {
    private static boolean isBigEndian() {
        return false;
    }

    private static int indexOfUnsafe(byte[] text, int length, byte[] pattern, int patternLength, int start) {
        return Search.indexOf(text, length, pattern, patternLength, start, 1);
    }
}
