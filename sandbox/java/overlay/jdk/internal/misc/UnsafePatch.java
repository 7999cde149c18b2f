package jdk.internal.misc;

import gunheat.runtime.Cards;
import gunheat.runtime.Layout;
import gunheat.runtime.Memory;

/**
 * With one thread, each access is a plain load or store. The library builds its other operations on these.
 * The translator answers objectFieldOffset.
 */
final class UnsafePatch {
    private static void registerNatives() {}

    public void fullFence() {}

    private int arrayBaseOffset0(Class<?> arrayType) {
        return Layout.ELEMENTS;
    }

    private int arrayIndexScale0(Class<?> arrayType) {
        return 1 << arrayType.elementShift;
    }

    private static int at(Object object, long offset) {
        return Memory.addressOf(object) + (int) offset;
    }

    private void copyMemory0(Object from, long start, Object to, long offset, long length) {
        Memory.copy(at(to, offset), at(from, start), (int) length);
    }

    private void copySwapMemory0(Object from, long start, Object to, long offset, long length, long width) {
        for (int i = 0; i < length; i++) {
            putByte(to, offset + (i ^ width - 1), getByte(from, start + i));
        }
    }

    public byte getByte(Object object, long offset) {
        return Memory.getByte(at(object, offset));
    }

    public void putByte(Object object, long offset, byte value) {
        Memory.putByte(at(object, offset), value);
    }

    public char getChar(Object object, long offset) {
        return Memory.getChar(at(object, offset));
    }

    public void putChar(Object object, long offset, char value) {
        Memory.putChar(at(object, offset), value);
    }

    public short getShort(Object object, long offset) {
        return (short) Memory.getChar(at(object, offset));
    }

    public void putShort(Object object, long offset, short value) {
        Memory.putChar(at(object, offset), value);
    }

    public int getInt(Object object, long offset) {
        return Memory.getInt(at(object, offset));
    }

    public void putInt(Object object, long offset, int value) {
        Memory.putInt(at(object, offset), value);
    }

    public int getIntVolatile(Object object, long offset) {
        return getInt(object, offset);
    }

    public void putIntVolatile(Object object, long offset, int value) {
        putInt(object, offset, value);
    }

    public int compareAndExchangeInt(Object object, long offset, int expected, int value) {
        int found = getInt(object, offset);
        if (found == expected) {
            putInt(object, offset, value);
        }
        return found;
    }

    public boolean compareAndSetInt(Object object, long offset, int expected, int value) {
        return compareAndExchangeInt(object, offset, expected, value) == expected;
    }

    public long getLong(Object object, long offset) {
        return Memory.getLong(at(object, offset));
    }

    public void putLong(Object object, long offset, long value) {
        Memory.putLong(at(object, offset), value);
    }

    public long getLongVolatile(Object object, long offset) {
        return getLong(object, offset);
    }

    public void putLongVolatile(Object object, long offset, long value) {
        putLong(object, offset, value);
    }

    public long compareAndExchangeLong(Object object, long offset, long expected, long value) {
        long found = getLong(object, offset);
        if (found == expected) {
            putLong(object, offset, value);
        }
        return found;
    }

    public boolean compareAndSetLong(Object object, long offset, long expected, long value) {
        return compareAndExchangeLong(object, offset, expected, value) == expected;
    }

    public float getFloat(Object object, long offset) {
        return Float.intBitsToFloat(getInt(object, offset));
    }

    public void putFloat(Object object, long offset, float value) {
        Memory.putInt(at(object, offset), Float.floatToRawIntBits(value));
    }

    public Object getReference(Object object, long offset) {
        return Memory.objectAt(getInt(object, offset));
    }

    public void putReference(Object object, long offset, Object value) {
        Cards.putReference(at(object, offset), value);
    }

    public Object getReferenceVolatile(Object object, long offset) {
        return getReference(object, offset);
    }

    public void putReferenceVolatile(Object object, long offset, Object value) {
        putReference(object, offset, value);
    }

    public Object compareAndExchangeReference(Object object, long offset, Object expected, Object value) {
        Object found = getReference(object, offset);
        if (found == expected) {
            putReference(object, offset, value);
        }
        return found;
    }

    public boolean compareAndSetReference(Object object, long offset, Object expected, Object value) {
        return compareAndExchangeReference(object, offset, expected, value) == expected;
    }
}
