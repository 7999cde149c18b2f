package java.io;

/** Prints text as UTF-8, without the library's layers of buffers, encoders and locks. */
public class PrintStream extends FilterOutputStream implements Appendable {
    private boolean trouble;

    public PrintStream(OutputStream out) {
        super(out);
    }

    public PrintStream(OutputStream out, boolean autoFlush) {
        super(out);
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
        try {
            out.close();
        } catch (IOException failure) {
            trouble = true;
        }
    }

    private void writeText(String text) {
        byte[] bytes = text.getBytes();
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
