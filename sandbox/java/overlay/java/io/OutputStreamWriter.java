package java.io;

import gunheat.io.Entry;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** Gathers text, and encodes it a part at a time. */
public class OutputStreamWriter extends Writer {
    private static final int BUFFER = 8192;

    private final OutputStream out;
    private final String encoding;
    /** It is null for the default, so that most modules need no charsets. */
    private Charset charset;
    /** It is null once the writer is closed. */
    private StringBuilder text = new StringBuilder();

    public OutputStreamWriter(OutputStream out) {
        super(out);
        this.out = out;
        encoding = "UTF-8";
    }

    public OutputStreamWriter(OutputStream out, Charset charset) {
        super(out);
        this.out = out;
        this.charset = charset;
        encoding = charset.name();
    }

    public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
        this(out, InputStreamReader.charsetNamed(charset));
    }

    public OutputStreamWriter(OutputStream out, CharsetEncoder encoder) {
        this(out, encoder.charset());
    }

    public String getEncoding() {
        return encoding;
    }

    private StringBuilder text() throws IOException {
        if (text == null) {
            throw new IOException("Stream closed");
        }
        if (text.length() >= BUFFER) {
            flushBuffer();
        }
        return text;
    }

    @Override
    public void write(int character) throws IOException {
        text().append((char) character);
    }

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        Entry.checkRange(characters.length, offset, length);
        text().append(characters, offset, length);
    }

    @Override
    public void write(String string, int offset, int length) throws IOException {
        text().append(string.substring(offset, offset + length));
    }

    /** The first half of a surrogate pair waits for the second. */
    void flushBuffer() throws IOException {
        int count = text.length();
        encode(count > 0 && Character.isHighSurrogate(text.charAt(count - 1)) ? count - 1 : count);
    }

    private void encode(int count) throws IOException {
        if (count == 0) {
            return;
        }
        String part = text.substring(0, count);
        text.delete(0, count);
        byte[] bytes = charset == null ? part.getBytes() : part.getBytes(charset);
        if (encoding.equals("UTF-16")) {
            // Only the first part gets a mark of its byte order.
            charset = Charset.forName("UTF-16BE");
        }
        out.write(bytes, 0, bytes.length);
    }

    @Override
    public void flush() throws IOException {
        text();
        flushBuffer();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        if (text == null) {
            return;
        }
        try (OutputStream closing = out) {
            encode(text.length());
            closing.flush();
        } finally {
            text = null;
        }
    }
}
