package java.lang.reflect;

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
}
