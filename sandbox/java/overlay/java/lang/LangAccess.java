package java.lang;

import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import jdk.internal.access.JavaLangAccess;

/** Lets the library's other packages call what is not public in this one. */
public final class LangAccess implements JavaLangAccess {
    public static final JavaLangAccess INSTANCE = new LangAccess();

    private LangAccess() {}

    @Override
    public <E extends Enum<E>> E[] getEnumConstantsShared(Class<E> type) {
        return type.getEnumConstantsShared();
    }

    @Override
    public String join(String prefix, String suffix, String delimiter, String[] elements, int size) {
        return String.join(prefix, suffix, delimiter, elements, size);
    }

    @Override
    public String fastUUID(long lower, long upper) {
        return Long.fastUUID(lower, upper);
    }

    @Override
    public int decodeASCII(byte[] from, int start, char[] to, int at, int length) {
        return String.decodeASCII(from, start, to, at, length);
    }

    @Override
    public int encodeASCII(char[] from, int start, byte[] to, int at, int length) {
        return StringCoding.implEncodeAsciiArray(from, start, to, at, length);
    }

    @Override
    public void inflateBytesToChars(byte[] from, int start, char[] to, int at, int length) {
        StringLatin1.inflate(from, start, to, at, length);
    }

    @Override
    public String newStringNoRepl(byte[] bytes, Charset charset) throws CharacterCodingException {
        return String.newStringNoRepl(bytes, charset);
    }

    @Override
    public String newStringUTF8NoRepl(byte[] bytes, int start, int length) {
        return String.newStringUTF8NoRepl(bytes, start, length);
    }

    @Override
    public byte[] getBytesUTF8NoRepl(String text) {
        return String.getBytesUTF8NoRepl(text);
    }
}
