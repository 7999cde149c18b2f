package jdk.internal.access;

import java.nio.charset.Charset;
import java.nio.charset.CharacterCodingException;

/** What the library's other packages ask of java.lang. */
public interface JavaLangAccess {
    <E extends Enum<E>> E[] getEnumConstantsShared(Class<E> type);

    String join(String prefix, String suffix, String delimiter, String[] elements, int size);

    String fastUUID(long lower, long upper);

    int decodeASCII(byte[] from, int start, char[] to, int at, int length);

    int encodeASCII(char[] from, int start, byte[] to, int at, int length);

    void inflateBytesToChars(byte[] from, int start, char[] to, int at, int length);

    String newStringNoRepl(byte[] bytes, Charset charset) throws CharacterCodingException;

    String newStringUTF8NoRepl(byte[] bytes, int start, int length);

    byte[] getBytesUTF8NoRepl(String text);
}
