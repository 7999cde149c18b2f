package java.io;

public class ObjectOutputStream extends OutputStream implements ObjectOutput, ObjectStreamConstants {
    private final BlockOutput out;
    private final ObjectWriter writer;

    public abstract static class PutField {
        public abstract void put(String name, boolean value);

        public abstract void put(String name, byte value);

        public abstract void put(String name, char value);

        public abstract void put(String name, short value);

        public abstract void put(String name, int value);

        public abstract void put(String name, long value);

        public abstract void put(String name, float value);

        public abstract void put(String name, double value);

        public abstract void put(String name, Object value);
    }

    @SuppressWarnings("this-escape")
    public ObjectOutputStream(OutputStream target) throws IOException {
        out = new BlockOutput(target);
        writer = new ObjectWriter(this, out);
        writeStreamHeader();
        out.setInBlocks(true);
    }

    protected void writeStreamHeader() throws IOException {
        out.writeNumber(STREAM_MAGIC, 2);
        out.writeNumber(STREAM_VERSION, 2);
    }

    protected void annotateClass(Class<?> type) throws IOException {}

    protected Object replaceObject(Object object) throws IOException {
        return object;
    }

    protected boolean enableReplaceObject(boolean enable) {
        boolean before = writer.replacing;
        writer.replacing = enable;
        return before;
    }

    @Override
    public final void writeObject(Object object) throws IOException {
        write(object, false);
    }

    public void writeUnshared(Object object) throws IOException {
        write(object, true);
    }

    private void write(Object object, boolean unshared) throws IOException {
        try {
            writer.write(object, unshared);
        } catch (ObjectStreamException failure) {
            if (writer.depth == 0) {
                // This tells the stream's reader why the object is cut short.
                writeTag(TC_EXCEPTION);
                writer.write(failure, false);
                writer.forget();
            }
            throw failure;
        }
    }

    /** After either of the tags that this writes, no earlier object can be referred to. */
    private void writeTag(int tag) throws IOException {
        out.setInBlocks(false);
        out.write(tag);
        out.setInBlocks(true);
        writer.forget();
    }

    public void reset() throws IOException {
        if (writer.depth > 0) {
            throw new IOException("an object is being written");
        }
        writeTag(TC_RESET);
    }

    private void requireActive() throws NotActiveException {
        if (writer.current == null) {
            throw new NotActiveException("only a class's writeObject method can do this");
        }
    }

    public void defaultWriteObject() throws IOException {
        requireActive();
        out.setInBlocks(false);
        writer.writeFields(writer.current, writer.currentClass);
        out.setInBlocks(true);
    }

    public PutField putFields() throws IOException {
        requireActive();
        if (writer.currentFields == null) {
            writer.currentFields = new FieldWriter(writer.currentClass);
        }
        return writer.currentFields;
    }

    public void writeFields() throws IOException {
        if (writer.currentFields == null) {
            throw new NotActiveException("putFields has not been called");
        }
        out.setInBlocks(false);
        writer.currentFields.writeTo(writer, out);
        out.setInBlocks(true);
    }

    @Override
    public void write(int value) throws IOException {
        out.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
    }

    @Override
    public void writeBoolean(boolean value) throws IOException {
        out.writeNumber(value ? 1 : 0, 1);
    }

    @Override
    public void writeByte(int value) throws IOException {
        out.writeNumber(value, 1);
    }

    @Override
    public void writeChar(int value) throws IOException {
        out.writeNumber(value, 2);
    }

    @Override
    public void writeShort(int value) throws IOException {
        out.writeNumber(value, 2);
    }

    @Override
    public void writeInt(int value) throws IOException {
        out.writeNumber(value, 4);
    }

    @Override
    public void writeLong(long value) throws IOException {
        out.writeNumber(value, 8);
    }

    @Override
    public void writeFloat(float value) throws IOException {
        out.writeNumber(Float.floatToIntBits(value), 4);
    }

    @Override
    public void writeDouble(double value) throws IOException {
        out.writeNumber(Double.doubleToLongBits(value), 8);
    }

    @Override
    public void writeBytes(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            out.write(text.charAt(i));
        }
    }

    @Override
    public void writeChars(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            out.writeNumber(text.charAt(i), 2);
        }
    }

    @Override
    public void writeUTF(String text) throws IOException {
        out.writeText(text, 2);
    }

    protected void drain() throws IOException {
        out.drain();
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
