package java.io;

import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;
import java.util.function.Function;

/** Prints text, without the library's layers of buffers, encoders and locks. */
public class PrintStream extends FilterOutputStream implements Appendable {
    private boolean trouble;
    private boolean autoFlush;
    private Charset charset;
    /** This is null for UTF-8. Only a program that names a charset then has the library's encoders in it. */
    private Function<String, byte[]> encoder;

    public PrintStream(OutputStream out) {
        super(out);
    }

    public PrintStream(OutputStream out, boolean autoFlush) {
        super(out);
        this.autoFlush = autoFlush;
    }

    public PrintStream(OutputStream out, boolean autoFlush, Charset charset) {
        this(out, autoFlush);
        this.charset = charset;
        encoder = text -> text.getBytes(charset);
    }

    public PrintStream(OutputStream out, boolean autoFlush, String charset) throws UnsupportedEncodingException {
        this(out, autoFlush, charsetNamed(charset));
    }

    public PrintStream(File file) throws FileNotFoundException {
        this(new FileOutputStream(file));
    }

    public PrintStream(File file, Charset charset) throws FileNotFoundException {
        this(new FileOutputStream(file), false, charset);
    }

    public PrintStream(File file, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(file, charsetNamed(charset));
    }

    public PrintStream(String path) throws FileNotFoundException {
        this(new File(path));
    }

    public PrintStream(String path, Charset charset) throws FileNotFoundException {
        this(new File(path), charset);
    }

    public PrintStream(String path, String charset) throws FileNotFoundException, UnsupportedEncodingException {
        this(new File(path), charset);
    }

    private static Charset charsetNamed(String name) throws UnsupportedEncodingException {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new UnsupportedEncodingException(name);
        }
    }

    public Charset charset() {
        return charset == null ? Charset.defaultCharset() : charset;
    }

    protected void setError() {
        trouble = true;
    }

    protected void clearError() {
        trouble = false;
    }

    public void writeBytes(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    public boolean checkError() {
        flush();
        return trouble;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
            if (autoFlush) {
                out.flush();
            }
        } catch (IOException failure) {
            trouble = true;
        }
    }

    @Override
    public void flush() {
        try {
            out.flush();
        } catch (IOException failure) {
            trouble = true;
        }
    }

    @Override
    public void close() {
        flush();
        try {
            out.close();
        } catch (IOException failure) {
            trouble = true;
        }
    }

    private void writeText(String text) {
        byte[] bytes = encoder == null ? text.getBytes() : encoder.apply(text);
        write(bytes, 0, bytes.length);
    }

    public void print(String text) {
        writeText(text == null ? "null" : text);
    }

    public void print(boolean value) {
        writeText(String.valueOf(value));
    }

    public void print(char value) {
        writeText(String.valueOf(value));
    }

    public void print(int value) {
        writeText(String.valueOf(value));
    }

    public void print(long value) {
        writeText(String.valueOf(value));
    }

    public void print(float value) {
        writeText(String.valueOf(value));
    }

    public void print(double value) {
        writeText(String.valueOf(value));
    }

    public void print(char[] value) {
        writeText(String.valueOf(value));
    }

    public void print(Object value) {
        writeText(String.valueOf(value));
    }

    public void println() {
        writeText("\n");
    }

    public void println(String value) {
        print(value);
        writeText("\n");
    }

    public void println(boolean value) {
        print(value);
        writeText("\n");
    }

    public void println(char value) {
        print(value);
        writeText("\n");
    }

    public void println(int value) {
        print(value);
        writeText("\n");
    }

    public void println(long value) {
        print(value);
        writeText("\n");
    }

    public void println(float value) {
        print(value);
        writeText("\n");
    }

    public void println(double value) {
        print(value);
        writeText("\n");
    }

    public void println(char[] value) {
        print(value);
        writeText("\n");
    }

    public void println(Object value) {
        print(value);
        writeText("\n");
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        new Formatter(this, locale).format(format, arguments);
        return this;
    }

    public PrintStream format(String format, Object... arguments) {
        return format(Locale.getDefault(), format, arguments);
    }

    public PrintStream printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintStream printf(String format, Object... arguments) {
        return format(format, arguments);
    }

    @Override
    public PrintStream append(CharSequence text) {
        print(text);
        return this;
    }

    @Override
    public PrintStream append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    @Override
    public PrintStream append(char character) {
        print(character);
        return this;
    }
}
