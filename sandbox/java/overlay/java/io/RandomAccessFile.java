package java.io;

import gunheat.io.Entry;

public class RandomAccessFile implements DataOutput, DataInput, Closeable {
    /** It is null once the file is closed. */
    private Entry file;
    private final boolean writable;
    private long position;

    private final DataInputStream in = new DataInputStream(new InputStream() {
        @Override
        public int read() throws IOException {
            int value = file().read(position);
            position += value < 0 ? 0 : 1;
            return value;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = file().read(position, bytes, offset, length);
            position += Math.max(count, 0);
            return count;
        }
    });

    private final DataOutputStream out = new DataOutputStream(new OutputStream() {
        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            writableFile().write(position, bytes, offset, length);
            position += length;
        }
    });

    public RandomAccessFile(String path, String mode) throws FileNotFoundException {
        this(new File(path), mode);
    }

    public RandomAccessFile(File path, String mode) throws FileNotFoundException {
        writable = mode.equals("rw") || mode.equals("rws") || mode.equals("rwd");
        if (!writable && !mode.equals("r")) {
            throw new IllegalArgumentException("the mode must be r, rw, rws or rwd, and not " + mode);
        }
        file = Entry.open(path, writable);
    }

    private Entry file() throws IOException {
        if (file == null) {
            throw new IOException("Stream Closed");
        }
        return file;
    }

    private Entry writableFile() throws IOException {
        if (!writable) {
            throw new IOException("the file is open only for reading");
        }
        return file();
    }

    public long getFilePointer() throws IOException {
        file();
        return position;
    }

    public void seek(long wanted) throws IOException {
        file();
        if (wanted < 0) {
            throw new IOException("Negative seek offset");
        }
        position = wanted;
    }

    public long length() throws IOException {
        return file().length();
    }

    public void setLength(long length) throws IOException {
        if (length < 0) {
            throw new IOException("the length is negative");
        }
        writableFile().setLength(length);
        position = Math.min(position, length);
    }

    @Override
    public void close() throws IOException {
        file = null;
    }

    public int read() throws IOException {
        return in.read();
    }

    public int read(byte[] bytes) throws IOException {
        return in.read(bytes);
    }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        return in.read(bytes, offset, length);
    }

    @Override
    public final void readFully(byte[] bytes) throws IOException {
        in.readFully(bytes);
    }

    @Override
    public final void readFully(byte[] bytes, int offset, int length) throws IOException {
        in.readFully(bytes, offset, length);
    }

    @Override
    public int skipBytes(int count) throws IOException {
        return in.skipBytes(count);
    }

    @Override
    public final String readLine() throws IOException {
        if (position >= length()) {
            return null;
        }
        StringBuilder line = new StringBuilder();
        int value = in.read();
        for (; value >= 0 && value != '\n' && value != '\r'; value = in.read()) {
            line.append((char) value);
        }
        if (value == '\r' && file.read(position) == '\n') {
            position++;
        }
        return line.toString();
    }

    @Override
    public final boolean readBoolean() throws IOException {
        return in.readBoolean();
    }

    @Override
    public final byte readByte() throws IOException {
        return in.readByte();
    }

    @Override
    public final int readUnsignedByte() throws IOException {
        return in.readUnsignedByte();
    }

    @Override
    public final short readShort() throws IOException {
        return in.readShort();
    }

    @Override
    public final int readUnsignedShort() throws IOException {
        return in.readUnsignedShort();
    }

    @Override
    public final char readChar() throws IOException {
        return in.readChar();
    }

    @Override
    public final int readInt() throws IOException {
        return in.readInt();
    }

    @Override
    public final long readLong() throws IOException {
        return in.readLong();
    }

    @Override
    public final float readFloat() throws IOException {
        return in.readFloat();
    }

    @Override
    public final double readDouble() throws IOException {
        return in.readDouble();
    }

    @Override
    public final String readUTF() throws IOException {
        return in.readUTF();
    }

    @Override
    public void write(int value) throws IOException {
        out.write(value);
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        out.write(bytes);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
    }

    @Override
    public final void writeBoolean(boolean value) throws IOException {
        out.writeBoolean(value);
    }

    @Override
    public final void writeByte(int value) throws IOException {
        out.writeByte(value);
    }

    @Override
    public final void writeShort(int value) throws IOException {
        out.writeShort(value);
    }

    @Override
    public final void writeChar(int value) throws IOException {
        out.writeChar(value);
    }

    @Override
    public final void writeInt(int value) throws IOException {
        out.writeInt(value);
    }

    @Override
    public final void writeLong(long value) throws IOException {
        out.writeLong(value);
    }

    @Override
    public final void writeFloat(float value) throws IOException {
        out.writeFloat(value);
    }

    @Override
    public final void writeDouble(double value) throws IOException {
        out.writeDouble(value);
    }

    @Override
    public final void writeBytes(String value) throws IOException {
        out.writeBytes(value);
    }

    @Override
    public final void writeChars(String value) throws IOException {
        out.writeChars(value);
    }

    @Override
    public final void writeUTF(String value) throws IOException {
        out.writeUTF(value);
    }
}
