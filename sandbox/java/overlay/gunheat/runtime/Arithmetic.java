package gunheat.runtime;

/** Arithmetic that WebAssembly has no instruction for. */
final class Arithmetic {
    private Arithmetic() {}

    private static final int FRACTION_BITS = 52;
    private static final long IMPLIED_BIT = 1L << FRACTION_BITS;
    /** A significand of 53 bits can move so far to the left, and still be a positive long. */
    private static final int SPARE_BITS = 10;

    /** Java's % on doubles. It is exact, so it can be found by long division of the significands. */
    static double remainder(double dividend, double divisor) {
        double x = Math.abs(dividend);
        double y = Math.abs(divisor);
        if (x < y) {
            return dividend;
        }
        if (!(x < Double.POSITIVE_INFINITY && y > 0)) {
            return Double.NaN;
        }
        long modulus = significand(y);
        long rest = significand(x) % modulus;
        int exponent = exponent(y);
        for (int shift = exponent(x) - exponent; shift > 0; shift -= SPARE_BITS) {
            rest = (rest << Math.min(shift, SPARE_BITS)) % modulus;
        }
        // This is the value of the divisor's lowest bit.
        long unitBits = exponent > FRACTION_BITS ? (long) (exponent - FRACTION_BITS) << FRACTION_BITS : 1L << (exponent - 1);
        double result = rest * Double.longBitsToDouble(unitBits);
        return dividend < 0 ? -result : result;
    }

    private static long significand(double positive) {
        long bits = Double.doubleToRawLongBits(positive);
        return bits < IMPLIED_BIT ? bits : bits & (IMPLIED_BIT - 1) | IMPLIED_BIT;
    }

    /** Returns the biased exponent. Subnormal numbers have that of the smallest normal ones. */
    private static int exponent(double positive) {
        return Math.max((int) (Double.doubleToRawLongBits(positive) >>> FRACTION_BITS), 1);
    }
}
