package java.io;

import gunheat.io.Entry;

public class FileInputStream extends InputStream {
    /** It is null once the stream is closed. */
    private Entry file;
    private long position;

    public FileInputStream(String path) throws FileNotFoundException {
        this(new File(path));
    }

    public FileInputStream(File path) throws FileNotFoundException {
        file = Entry.open(path, false);
    }

    private Entry file() throws IOException {
        if (file == null) {
            throw new IOException("Stream Closed");
        }
        return file;
    }

    @Override
    public int read() throws IOException {
        int value = file().read(position);
        if (value >= 0) {
            position++;
        }
        return value;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = file().read(position, bytes, offset, length);
        position += Math.max(count, 0);
        return count;
    }

    @Override
    public long skip(long count) throws IOException {
        file();
        if (position + count < 0) {
            throw new IOException("Invalid argument");
        }
        position += count;
        return count;
    }

    @Override
    public int available() throws IOException {
        return (int) Math.max(file().length() - position, 0);
    }

    @Override
    public void close() throws IOException {
        file = null;
    }
}
