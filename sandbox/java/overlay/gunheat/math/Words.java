package gunheat.math;

/**
 * This package gives the results of fdlibm 5.3, and so of StrictMath, to the last bit. The order of operations
 * is therefore fixed. Those algorithms choose their branches by a number's upper 32 bits, called its word here.
 */
final class Words {
    private Words() {}

    static final int EXPONENT_SHIFT = 20;
    static final int INFINITY = 0x7ff00000;

    static int of(double x) {
        return (int) (Double.doubleToRawLongBits(x) >> 32);
    }

    /** Returns the word without its sign. */
    static int size(double x) {
        return of(Math.abs(x));
    }

    /** Clears the lower 32 bits, so that a product of two such numbers is exact. */
    static double upperHalf(double x) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & -1L << 32);
    }

    /** Multiplies by a power of two. Both the number and the result must be normal. */
    static double scale(double x, int power) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) + ((long) power << 52));
    }
}
