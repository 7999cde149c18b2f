package java.lang;

final class StringUTF16Patch {
    private static boolean isBigEndian() {
        return false;
    }
}
