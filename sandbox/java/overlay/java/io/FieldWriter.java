package java.io;

import gunheat.reflect.Boxes;

/** The values that a writeObject method gives for its class's fields. */
final class FieldWriter extends ObjectOutputStream.PutField {
    private final ObjectStreamClass description;
    private final long[] bits;
    private final Object[] references;

    FieldWriter(ObjectStreamClass description) {
        this.description = description;
        bits = new long[description.fields.length];
        references = new Object[description.fields.length];
    }

    private int indexOf(String name, char code) {
        int index = description.indexOf(name, code);
        if (index < 0) {
            throw new IllegalArgumentException("there is no field " + name + " of that type");
        }
        return index;
    }

    void writeTo(ObjectWriter writer, BlockOutput out) throws IOException {
        for (int i = 0; i < bits.length; i++) {
            ObjectStreamField field = description.fields[i];
            if (field.isPrimitive()) {
                out.writeNumber(bits[i], Boxes.sizeOf(field.getTypeCode()));
            } else {
                writer.write(references[i], field.isUnshared());
            }
        }
    }

    @Override
    public void put(String name, boolean value) {
        bits[indexOf(name, 'Z')] = value ? 1 : 0;
    }

    @Override
    public void put(String name, byte value) {
        bits[indexOf(name, 'B')] = value;
    }

    @Override
    public void put(String name, char value) {
        bits[indexOf(name, 'C')] = value;
    }

    @Override
    public void put(String name, short value) {
        bits[indexOf(name, 'S')] = value;
    }

    @Override
    public void put(String name, int value) {
        bits[indexOf(name, 'I')] = value;
    }

    @Override
    public void put(String name, long value) {
        bits[indexOf(name, 'J')] = value;
    }

    @Override
    public void put(String name, float value) {
        bits[indexOf(name, 'F')] = Float.floatToIntBits(value);
    }

    @Override
    public void put(String name, double value) {
        bits[indexOf(name, 'D')] = Double.doubleToLongBits(value);
    }

    @Override
    public void put(String name, Object value) {
        references[indexOf(name, Boxes.REFERENCE)] = value;
    }
}
