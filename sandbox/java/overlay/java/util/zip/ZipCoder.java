package java.util.zip;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Converts the names in an archive, for the library's zip streams. */
final class ZipCoder {
    private final Charset charset;

    private ZipCoder(Charset charset) {
        this.charset = charset;
    }

    static ZipCoder get(Charset charset) {
        return new ZipCoder(charset);
    }

    static String toStringUTF8(byte[] bytes, int length) {
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }

    String toString(byte[] bytes, int length) {
        return new String(bytes, 0, length, charset);
    }

    byte[] getBytes(String text) {
        return text.getBytes(charset);
    }

    boolean isUTF8() {
        return charset == StandardCharsets.UTF_8;
    }
}
