package gunheat.reflect;

import gunheat.runtime.Memory;

/** Moves primitive values between memory, their bits and their boxes. A type is the letter of its descriptor. */
public final class Boxes {
    private Boxes() {}

    public static final char REFERENCE = 'L';
    /** Each of these types widens to those after it. A char widens as a short does. */
    private static final String WIDENING = "BSIJFD";
    private static final Class<?>[] BOXES = {
        Boolean.class, Byte.class, Character.class, Short.class, Integer.class, Long.class, Float.class, Double.class,
    };

    public static int sizeOf(char type) {
        switch (type) {
            case 'Z':
            case 'B':
                return 1;
            case 'C':
            case 'S':
                return 2;
            case 'J':
            case 'D':
                return 8;
            default:
                return 4;
        }
    }

    /** Only the low bytes of the result count. */
    public static long load(int address, int size) {
        if (size <= 2) {
            return size == 1 ? Memory.getByte(address) : Memory.getChar(address);
        }
        return size == 4 ? Memory.getInt(address) : Memory.getLong(address);
    }

    public static void store(int address, char type, long bits) {
        switch (sizeOf(type)) {
            case 1:
                Memory.putByte(address, type == 'Z' && bits != 0 ? 1 : (int) bits);
                break;
            case 2:
                Memory.putChar(address, (int) bits);
                break;
            case 4:
                Memory.putInt(address, (int) bits);
                break;
            default:
                Memory.putLong(address, bits);
        }
    }

    public static Object box(char type, long bits) {
        switch (type) {
            case 'Z':
                return bits != 0;
            case 'B':
                return (byte) bits;
            case 'C':
                return (char) bits;
            case 'S':
                return (short) bits;
            case 'I':
                return (int) bits;
            case 'J':
                return bits;
            case 'F':
                return Float.intBitsToFloat((int) bits);
            default:
                return Double.longBitsToDouble(bits);
        }
    }

    /** Returns the bits of a boxed value as a given type. It throws unless Java would widen the one to the other. */
    public static long unbox(char type, Object value) {
        char own = typeOf(value);
        int rank = WIDENING.indexOf(own == 'C' ? 'S' : own);
        if (own != type && (rank < 0 || WIDENING.indexOf(type) <= rank)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        if (own == 'Z') {
            return (Boolean) value ? 1 : 0;
        }
        Number number = own == 'C' ? Integer.valueOf((Character) value) : (Number) value;
        if (type == 'F') {
            return Float.floatToRawIntBits(number.floatValue());
        }
        return type == 'D' ? Double.doubleToRawLongBits(number.doubleValue()) : number.longValue();
    }

    private static char typeOf(Object value) {
        for (int i = 0; value != null && i < BOXES.length; i++) {
            if (value.getClass() == BOXES[i]) {
                return "ZBCSIJFD".charAt(i);
            }
        }
        return REFERENCE;
    }

    /** Returns a value as a variable of a given type would hold it, or throws if none can. */
    public static Object convert(Object value, Class<?> type) {
        if (type.isPrimitive()) {
            return box(type.type, unbox(type.type, value));
        }
        if (value != null && !type.isInstance(value)) {
            throw new IllegalArgumentException("argument type mismatch");
        }
        return value;
    }
}
