package java.io;

import gunheat.io.Entry;

public class FileOutputStream extends OutputStream {
    /** It is null once the stream is closed. */
    private Entry file;
    private final boolean append;
    private int position;
    private final byte[] single = new byte[1];

    public FileOutputStream(String path) throws FileNotFoundException {
        this(new File(path), false);
    }

    public FileOutputStream(String path, boolean append) throws FileNotFoundException {
        this(new File(path), append);
    }

    public FileOutputStream(File path) throws FileNotFoundException {
        this(path, false);
    }

    public FileOutputStream(File path, boolean append) throws FileNotFoundException {
        this.append = append;
        file = Entry.open(path, true);
        if (!append) {
            file.truncate(0);
        }
    }

    @Override
    public void write(int value) throws IOException {
        single[0] = (byte) value;
        store(single, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        store(bytes, offset, length);
    }

    private void store(byte[] bytes, int offset, int length) throws IOException {
        if (file == null) {
            throw new IOException("Stream Closed");
        }
        try {
            file.write(append ? file.length() : position, bytes, offset, length);
        } catch (IOException overQuota) {
            close(); // So does Robocode.
            throw overQuota;
        }
        position += length;
    }

    @Override
    public void close() throws IOException {
        file = null;
    }
}
