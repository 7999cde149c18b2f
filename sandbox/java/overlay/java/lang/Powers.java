package java.lang;

/**
 * Remembers recent powers. One takes as long as a hundred additions, and robots ask for the same few
 * again and again, as when they weigh each bin of a histogram by its distance from another.
 */
final class Powers {
    private Powers() {}

    private static final int ENTRY_BITS = 9;
    /** Each entry has the bits of a base, an exponent and their power. An unused one has the exponent 0. */
    private static final long[] ENTRIES = new long[3 << ENTRY_BITS];
    /** Multiplying by this, 2 to the 64th over the golden ratio, spreads any difference to the highest bits. */
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    static double pow(double base, double exponent) {
        if (exponent == 0) {
            return 1;
        }
        long baseBits = Double.doubleToRawLongBits(base);
        long exponentBits = Double.doubleToRawLongBits(exponent);
        long mixed = baseBits ^ exponentBits >>> 16;
        int entry = 3 * (int) ((mixed ^ mixed >>> 32) * SPREAD >>> (Long.SIZE - ENTRY_BITS));
        if (ENTRIES[entry] == baseBits && ENTRIES[entry + 1] == exponentBits) {
            return Double.longBitsToDouble(ENTRIES[entry + 2]);
        }
        double power = FdLibm.Pow.compute(base, exponent);
        ENTRIES[entry] = baseBits;
        ENTRIES[entry + 1] = exponentBits;
        ENTRIES[entry + 2] = Double.doubleToRawLongBits(power);
        return power;
    }
}
