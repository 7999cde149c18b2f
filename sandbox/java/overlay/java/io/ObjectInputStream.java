package java.io;

import gunheat.reflect.Catalog;
import java.util.ArrayList;

public class ObjectInputStream extends InputStream implements ObjectInput, ObjectStreamConstants {
    private final ObjectReader reader;
    private final BlockInput in;
    /** What is to run once the outermost object has been read, the highest priority first. */
    private final ArrayList<ObjectInputValidation> validations = new ArrayList<>();
    private final ArrayList<Integer> priorities = new ArrayList<>();

    public abstract static class GetField {
        public abstract ObjectStreamClass getObjectStreamClass();

        public abstract boolean defaulted(String name) throws IOException;

        public abstract boolean get(String name, boolean fallback) throws IOException;

        public abstract byte get(String name, byte fallback) throws IOException;

        public abstract char get(String name, char fallback) throws IOException;

        public abstract short get(String name, short fallback) throws IOException;

        public abstract int get(String name, int fallback) throws IOException;

        public abstract long get(String name, long fallback) throws IOException;

        public abstract float get(String name, float fallback) throws IOException;

        public abstract double get(String name, double fallback) throws IOException;

        public abstract Object get(String name, Object fallback) throws IOException, ClassNotFoundException;
    }

    @SuppressWarnings("this-escape")
    public ObjectInputStream(InputStream source) throws IOException {
        reader = new ObjectReader(this, source);
        in = reader.in;
        readStreamHeader();
        in.inBlocks = true;
    }

    protected void readStreamHeader() throws IOException {
        int header = (int) in.readNumber(4);
        if (header != (STREAM_MAGIC << 16 | STREAM_VERSION)) {
            throw new StreamCorruptedException("invalid stream header: " + Integer.toHexString(header));
        }
    }

    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        return Catalog.forStream(description.getName());
    }

    protected Object resolveObject(Object object) throws IOException {
        return object;
    }

    protected boolean enableResolveObject(boolean enable) {
        boolean before = reader.resolving;
        reader.resolving = enable;
        return before;
    }

    @Override
    public final Object readObject() throws IOException, ClassNotFoundException {
        return read(false);
    }

    public Object readUnshared() throws IOException, ClassNotFoundException {
        return read(true);
    }

    private Object read(boolean unshared) throws IOException, ClassNotFoundException {
        try {
            Object object = reader.readWhole(unshared);
            for (int i = 0; reader.depth == 0 && i < validations.size(); i++) {
                validations.get(i).validateObject();
            }
            return object;
        } finally {
            if (reader.depth == 0) {
                validations.clear();
                priorities.clear();
            }
        }
    }

    public void registerValidation(ObjectInputValidation validation, int priority)
            throws NotActiveException, InvalidObjectException {
        if (reader.depth == 0) {
            throw new NotActiveException("no object is being read");
        }
        if (validation == null) {
            throw new InvalidObjectException("the validation is null");
        }
        int at = 0;
        while (at < priorities.size() && priorities.get(at) > priority) {
            at++;
        }
        validations.add(at, validation);
        priorities.add(at, priority);
    }

    public void defaultReadObject() throws IOException, ClassNotFoundException {
        ObjectStreamClass description = beginFields();
        reader.readFieldsInto(reader.current, description);
        endFields(description);
    }

    public GetField readFields() throws IOException, ClassNotFoundException {
        ObjectStreamClass description = beginFields();
        GetField values = reader.readFields(description);
        endFields(description);
        return values;
    }

    private ObjectStreamClass beginFields() throws IOException {
        ObjectStreamClass description = reader.currentClass;
        if (description == null) {
            throw new NotActiveException("only a class's readObject method can read its fields, and only once");
        }
        if (in.remaining > 0) {
            throw new StreamCorruptedException("a block has not been read to its end");
        }
        reader.currentClass = null;
        in.inBlocks = false;
        return description;
    }

    private void endFields(ObjectStreamClass description) {
        in.inBlocks = true;
        in.ended = !description.has(SC_WRITE_METHOD);
    }

    @Override
    public int read() throws IOException {
        return in.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        return in.read(bytes, offset, length);
    }

    @Override
    public void readFully(byte[] bytes) throws IOException {
        in.readFully(bytes, 0, bytes.length);
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) throws IOException {
        in.readFully(bytes, offset, length);
    }

    @Override
    public int skipBytes(int count) throws IOException {
        return (int) in.skip(count);
    }

    @Override
    public boolean readBoolean() throws IOException {
        return in.readNumber(1) != 0;
    }

    @Override
    public byte readByte() throws IOException {
        return (byte) in.readNumber(1);
    }

    @Override
    public char readChar() throws IOException {
        return (char) in.readNumber(2);
    }

    @Override
    public short readShort() throws IOException {
        return (short) in.readNumber(2);
    }

    @Override
    public int readInt() throws IOException {
        return (int) in.readNumber(4);
    }

    @Override
    public long readLong() throws IOException {
        return in.readNumber(8);
    }

    @Override
    public float readFloat() throws IOException {
        return Float.intBitsToFloat((int) in.readNumber(4));
    }

    @Override
    public double readDouble() throws IOException {
        return Double.longBitsToDouble(in.readNumber(8));
    }

    @Override
    public int readUnsignedByte() throws IOException {
        return (int) in.readNumber(1);
    }

    @Override
    public int readUnsignedShort() throws IOException {
        return (int) in.readNumber(2);
    }

    @Override
    public String readUTF() throws IOException {
        return in.readText(2);
    }

    @Override
    public String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int value = in.read();
        if (value < 0) {
            return null;
        }
        for (; value >= 0 && value != '\n' && value != '\r'; value = in.read()) {
            line.append((char) value);
        }
        if (value == '\r' && in.available() > 0 && in.peek() == '\n') {
            in.read();
        }
        return line.toString();
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
