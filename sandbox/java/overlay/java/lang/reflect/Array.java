package java.lang.reflect;

import gunheat.reflect.Boxes;
import gunheat.runtime.Heap;
import gunheat.runtime.Memory;

public final class Array {
    private Array() {}

    public static Object newInstance(Class<?> componentType, int length) {
        return Heap.newArrayOf(componentType.arrayType(), length);
    }

    public static Object newInstance(Class<?> componentType, int... lengths) {
        if (lengths.length == 0) {
            throw new IllegalArgumentException("an array needs a length");
        }
        Class<?> type = componentType;
        for (int i = 0; i < lengths.length; i++) {
            type = type.arrayType();
        }
        return Heap.newArrays(type, lengths);
    }

    public static int getLength(Object array) {
        if (!array.getClass().isArray()) {
            throw new IllegalArgumentException("the argument is not an array");
        }
        return Memory.lengthOf(array);
    }

    /** Checks an array and an index, and returns the type of the element. */
    private static Class<?> elementType(Object array, int index) {
        if (index >= getLength(array) || index < 0) {
            throw new ArrayIndexOutOfBoundsException(index);
        }
        return array.getClass().getComponentType();
    }

    public static Object get(Object array, int index) {
        Class<?> type = elementType(array, index);
        if (!type.isPrimitive()) {
            return ((Object[]) array)[index];
        }
        int size = Boxes.sizeOf(type.type);
        return Boxes.box(type.type, Boxes.load(Memory.elementsOf(array) + index * size, size));
    }

    public static void set(Object array, int index, Object value) {
        Class<?> type = elementType(array, index);
        if (type.isPrimitive()) {
            long bits = Boxes.unbox(type.type, value);
            Boxes.store(Memory.elementsOf(array) + index * Boxes.sizeOf(type.type), type.type, bits);
        } else {
            ((Object[]) array)[index] = Boxes.convert(value, type);
        }
    }

    private static Object primitive(Object array) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("the array holds references");
        }
        return array;
    }

    public static boolean getBoolean(Object array, int index) {
        return (Boolean) Boxes.convert(get(primitive(array), index), boolean.class);
    }

    public static byte getByte(Object array, int index) {
        return (Byte) Boxes.convert(get(primitive(array), index), byte.class);
    }

    public static char getChar(Object array, int index) {
        return (Character) Boxes.convert(get(primitive(array), index), char.class);
    }

    public static short getShort(Object array, int index) {
        return (Short) Boxes.convert(get(primitive(array), index), short.class);
    }

    public static int getInt(Object array, int index) {
        return (Integer) Boxes.convert(get(primitive(array), index), int.class);
    }

    public static long getLong(Object array, int index) {
        return (Long) Boxes.convert(get(primitive(array), index), long.class);
    }

    public static float getFloat(Object array, int index) {
        return (Float) Boxes.convert(get(primitive(array), index), float.class);
    }

    public static double getDouble(Object array, int index) {
        return (Double) Boxes.convert(get(primitive(array), index), double.class);
    }

    public static void setBoolean(Object array, int index, boolean value) {
        set(primitive(array), index, value);
    }

    public static void setByte(Object array, int index, byte value) {
        set(primitive(array), index, value);
    }

    public static void setChar(Object array, int index, char value) {
        set(primitive(array), index, value);
    }

    public static void setShort(Object array, int index, short value) {
        set(primitive(array), index, value);
    }

    public static void setInt(Object array, int index, int value) {
        set(primitive(array), index, value);
    }

    public static void setLong(Object array, int index, long value) {
        set(primitive(array), index, value);
    }

    public static void setFloat(Object array, int index, float value) {
        set(primitive(array), index, value);
    }

    public static void setDouble(Object array, int index, double value) {
        set(primitive(array), index, value);
    }
}
