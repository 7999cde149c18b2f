package java.io;

import gunheat.io.Entry;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;

/** Decodes as many whole characters at a time as it has bytes for. */
public class InputStreamReader extends Reader {
    private static final int BUFFER = 8192;

    private final InputStream in;
    private final String encoding;
    /** It is null for the default, so that most modules need no charsets. */
    private Charset charset;
    private final byte[] bytes = new byte[BUFFER];
    private int byteCount;
    /** It is null once the reader is closed. */
    private String decoded = "";
    private int position;

    public InputStreamReader(InputStream in) {
        super(in);
        this.in = in;
        encoding = "UTF-8";
    }

    public InputStreamReader(InputStream in, Charset charset) {
        super(in);
        this.in = in;
        this.charset = charset;
        encoding = charset.name();
    }

    public InputStreamReader(InputStream in, String charset) throws UnsupportedEncodingException {
        this(in, charsetNamed(charset));
    }

    public InputStreamReader(InputStream in, CharsetDecoder decoder) {
        this(in, decoder.charset());
    }

    static Charset charsetNamed(String name) throws UnsupportedEncodingException {
        try {
            return Charset.forName(name.toString());
        } catch (IllegalCharsetNameException | UnsupportedCharsetException unknown) {
            throw new UnsupportedEncodingException(name);
        }
    }

    public String getEncoding() {
        return encoding;
    }

    /** Reports whether there is a character left. */
    private boolean fill() throws IOException {
        requireOpen();
        while (position == decoded.length()) {
            int count = in.read(bytes, byteCount, BUFFER - byteCount);
            if (count < 0 && byteCount == 0) {
                return false;
            }
            byteCount += Math.max(count, 0);
            decode(count < 0 ? byteCount : wholeCharacters());
        }
        return true;
    }

    /** Measures the bytes without any character that is cut short at their end. */
    private int wholeCharacters() {
        if (encoding.startsWith("UTF-16")) {
            int even = byteCount & -2;
            return even > 0 && (bytes[even - (isLittleEndian() ? 1 : 2)] & 0xFC) == 0xD8 ? even - 2 : even;
        }
        for (int back = 1; encoding.equals("UTF-8") && back <= Math.min(3, byteCount); back++) {
            int size = Integer.numberOfLeadingZeros(~bytes[byteCount - back] << 24);
            if (size != 1) {
                return size > back ? byteCount - back : byteCount;
            }
        }
        return byteCount;
    }

    private boolean isLittleEndian() {
        boolean marked = charset.name().equals("UTF-16") && bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE;
        return marked || charset.name().equals("UTF-16LE");
    }

    private void decode(int count) {
        decoded = charset == null ? new String(bytes, 0, count) : new String(bytes, 0, count, charset);
        position = 0;
        if (count > 0 && encoding.equals("UTF-16")) {
            // Only the first bytes say which way round all are.
            charset = Charset.forName(isLittleEndian() ? "UTF-16LE" : "UTF-16BE");
        }
        byteCount -= count;
        System.arraycopy(bytes, count, bytes, 0, byteCount);
    }

    private void requireOpen() throws IOException {
        if (decoded == null) {
            throw new IOException("Stream closed");
        }
    }

    @Override
    public int read() throws IOException {
        return fill() ? decoded.charAt(position++) : -1;
    }

    @Override
    public int read(char[] to, int offset, int length) throws IOException {
        Entry.checkRange(to.length, offset, length);
        int done = 0;
        while (done < length && (done == 0 || ready()) && fill()) {
            int part = Math.min(length - done, decoded.length() - position);
            decoded.getChars(position, position + part, to, offset + done);
            position += part;
            done += part;
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    @Override
    public boolean ready() throws IOException {
        requireOpen();
        return position < decoded.length() || in.available() > 0;
    }

    @Override
    public void close() throws IOException {
        decoded = null;
        in.close();
    }
}
