package java.lang.reflect;

import gunheat.reflect.Boxes;
import gunheat.runtime.Invoker;
import gunheat.runtime.Cards;
import gunheat.runtime.Memory;

public final class Field extends AccessibleObject implements Member {
    private static final int ENUM = 0x4000;

    public String descriptor;
    /** It is null if that class is missing. */
    public Class<?> type;
    /** It is null if it is a plain class. */
    private Type genericType;
    /** An instance's field is reached by its offset, and a static one by the invokers. */
    private int offset;
    private Invoker getter;
    private Invoker setter;

    private Field() {}

    public Class<?> getType() {
        if (type == null) {
            throw new NoClassDefFoundError(descriptor);
        }
        return type;
    }

    public Type getGenericType() {
        return genericType == null ? getType() : genericType;
    }

    public boolean isEnumConstant() {
        return (modifiers & ENUM) != 0;
    }

    // These four are for the runtime, which has made sure that the object has this field, and of which kind it is.

    public long bitsIn(Object object) {
        return Boxes.load(Memory.addressOf(object) + offset, Boxes.sizeOf(type.type));
    }

    public void putBits(Object object, long bits) {
        Boxes.store(Memory.addressOf(object) + offset, type.type, bits);
    }

    public Object referenceIn(Object object) {
        return Memory.objectAt(Memory.getInt(Memory.addressOf(object) + offset));
    }

    public void putReference(Object object, Object value) {
        if (value != null && (type == null || !type.isInstance(value))) {
            throw new ClassCastException(
                    "a " + value.getClass().getName() + " does not fit " + declaringClass.getName() + "." + name);
        }
        Cards.putReference(Memory.addressOf(object) + offset, value);
    }

    public Object get(Object object) throws IllegalAccessException {
        if (Modifier.isStatic(modifiers)) {
            return getter.invoke(null);
        }
        checkReceiver(object);
        return getType().isPrimitive() ? Boxes.box(type.type, bitsIn(object)) : referenceIn(object);
    }

    public void set(Object object, Object value) throws IllegalAccessException {
        boolean isStatic = Modifier.isStatic(modifiers);
        if (!isStatic) {
            checkReceiver(object);
        }
        if (Modifier.isFinal(modifiers) && (isStatic || !accessible || declaringClass.isRecord())) {
            throw new IllegalAccessException("the field " + declaringClass.getName() + "." + name + " is final");
        }
        Object converted = Boxes.convert(value, getType());
        if (isStatic) {
            setter.invoke(new Object[] {converted});
        } else if (type.isPrimitive()) {
            putBits(object, Boxes.unbox(type.type, converted));
        } else {
            putReference(object, converted);
        }
    }

    private Field primitive() {
        if (!getType().isPrimitive()) {
            throw new IllegalArgumentException("the field " + name + " holds a reference");
        }
        return this;
    }

    public boolean getBoolean(Object object) throws IllegalAccessException {
        return (Boolean) Boxes.convert(primitive().get(object), boolean.class);
    }

    public byte getByte(Object object) throws IllegalAccessException {
        return (Byte) Boxes.convert(primitive().get(object), byte.class);
    }

    public char getChar(Object object) throws IllegalAccessException {
        return (Character) Boxes.convert(primitive().get(object), char.class);
    }

    public short getShort(Object object) throws IllegalAccessException {
        return (Short) Boxes.convert(primitive().get(object), short.class);
    }

    public int getInt(Object object) throws IllegalAccessException {
        return (Integer) Boxes.convert(primitive().get(object), int.class);
    }

    public long getLong(Object object) throws IllegalAccessException {
        return (Long) Boxes.convert(primitive().get(object), long.class);
    }

    public float getFloat(Object object) throws IllegalAccessException {
        return (Float) Boxes.convert(primitive().get(object), float.class);
    }

    public double getDouble(Object object) throws IllegalAccessException {
        return (Double) Boxes.convert(primitive().get(object), double.class);
    }

    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setByte(Object object, byte value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setChar(Object object, char value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setShort(Object object, short value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setInt(Object object, int value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setLong(Object object, long value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setFloat(Object object, float value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    public void setDouble(Object object, double value) throws IllegalAccessException {
        primitive().set(object, value);
    }

    @Override
    public String toString() {
        return modifierWords(Modifier.fieldModifiers()) + getType().getTypeName() + " " + declaringClass.getName()
                + "." + name;
    }
}
