package gunheat.runtime;

import java.util.Arrays;

/** Encodes text for printing. Going through the library's charsets would make every module much larger. */
public final class Utf8 {
    private Utf8() {}

    /** Half of a surrogate pair by itself becomes a question mark, as in the library. */
    public static byte[] encode(String text) {
        byte[] bytes = new byte[3 * text.length()];
        int length = 0;
        for (int i = 0; i < text.length(); i++) {
            int code = text.charAt(i);
            if (Character.isSurrogate((char) code)) {
                boolean paired = i + 1 < text.length() && Character.isSurrogatePair((char) code, text.charAt(i + 1));
                code = paired ? Character.toCodePoint((char) code, text.charAt(++i)) : '?';
            }
            if (code < 0x80) {
                bytes[length++] = (byte) code;
                continue;
            }
            int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
            bytes[length++] = (byte) (0xFF80 >> following | code >> 6 * following);
            while (following-- > 0) {
                bytes[length++] = (byte) (0x80 | code >> 6 * following & 0x3F);
            }
        }
        return Arrays.copyOf(bytes, length);
    }
}
