package java.lang;

import gunheat.runtime.Search;

final class StringLatin1Patch {
    public static int indexOf(byte[] text, int length, byte[] pattern, int patternLength, int start) {
        return Search.indexOf(text, length, pattern, patternLength, start, 0);
    }
}
