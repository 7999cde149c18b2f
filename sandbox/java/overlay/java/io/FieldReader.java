package java.io;

import gunheat.reflect.Boxes;

/** The values that a stream has for the fields of one class. */
final class FieldReader extends ObjectInputStream.GetField {
    private final ObjectStreamClass description;
    final long[] bits;
    final Object[] references;

    FieldReader(ObjectStreamClass description) {
        this.description = description;
        bits = new long[description.fields.length];
        references = new Object[description.fields.length];
    }

    /** Returns -1 for a field that only the local class has. */
    private int indexOf(String name, char code) {
        int index = description.indexOf(name, code);
        if (index < 0 && ObjectStreamClass.lookupAny(description.type).indexOf(name, code) < 0) {
            throw new IllegalArgumentException("there is no field " + name + " of that type");
        }
        return index;
    }

    @Override
    public ObjectStreamClass getObjectStreamClass() {
        return description;
    }

    @Override
    public boolean defaulted(String name) {
        if (description.getField(name) != null) {
            return false;
        }
        if (ObjectStreamClass.lookupAny(description.type).getField(name) == null) {
            throw new IllegalArgumentException("there is no field " + name);
        }
        return true;
    }

    @Override
    public boolean get(String name, boolean fallback) {
        int index = indexOf(name, 'Z');
        return index < 0 ? fallback : bits[index] != 0;
    }

    @Override
    public byte get(String name, byte fallback) {
        int index = indexOf(name, 'B');
        return index < 0 ? fallback : (byte) bits[index];
    }

    @Override
    public char get(String name, char fallback) {
        int index = indexOf(name, 'C');
        return index < 0 ? fallback : (char) bits[index];
    }

    @Override
    public short get(String name, short fallback) {
        int index = indexOf(name, 'S');
        return index < 0 ? fallback : (short) bits[index];
    }

    @Override
    public int get(String name, int fallback) {
        int index = indexOf(name, 'I');
        return index < 0 ? fallback : (int) bits[index];
    }

    @Override
    public long get(String name, long fallback) {
        int index = indexOf(name, 'J');
        return index < 0 ? fallback : bits[index];
    }

    @Override
    public float get(String name, float fallback) {
        int index = indexOf(name, 'F');
        return index < 0 ? fallback : Float.intBitsToFloat((int) bits[index]);
    }

    @Override
    public double get(String name, double fallback) {
        int index = indexOf(name, 'D');
        return index < 0 ? fallback : Double.longBitsToDouble(bits[index]);
    }

    @Override
    public Object get(String name, Object fallback) throws ClassNotFoundException {
        int index = indexOf(name, Boxes.REFERENCE);
        return index < 0 ? fallback : ObjectReader.require(references[index]);
    }
}
