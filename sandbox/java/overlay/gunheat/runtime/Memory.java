package gunheat.runtime;

/**
 * The module's memory, with no checks. The translator turns each call into at most one instruction.
 * Objects never move, but an address does not keep its object alive across an allocation.
 */
public final class Memory {
    private Memory() {}

    public static native int addressOf(Object object);

    public static native Object objectAt(int address);

    public static native Class<?> classAt(int address);

    public static native byte getByte(int address);

    public static native char getChar(int address);

    public static native int getInt(int address);

    public static native long getLong(int address);

    public static native double getDouble(int address);

    public static native void putByte(int address, int value);

    public static native void putChar(int address, int value);

    public static native void putInt(int address, int value);

    public static native void putLong(int address, long value);

    public static native void putDouble(int address, double value);

    /** The two ranges may overlap. */
    public static native void copy(int to, int from, int length);

    public static native void fill(int to, int value, int length);

    /** Adds pages of 64 KiB, and returns how many there were, or -1 if the host refuses. */
    static native int grow(int pages);

    /** Returns the end of the references that the calls in progress have saved. */
    static native int stackTop();

    /** Returns the address of an array's first element. */
    public static int elementsOf(Object array) {
        return addressOf(array) + Layout.ELEMENTS;
    }

    /** Returns the length of any array. */
    public static int lengthOf(Object array) {
        return getInt(addressOf(array) + Layout.LENGTH);
    }
}
