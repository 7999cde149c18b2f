package gunheat.runtime;

/** Finds one string's bytes in another's, eight at a time. Robots that match patterns spend their time here. */
public final class Search {
    private Search() {}

    /** Each of these has the lowest bit of every character in a long. */
    private static final long NARROW_ONES = 0x0101010101010101L;
    private static final long WIDE_ONES = 0x0001000100010001L;
    /** So many bytes are tested at once for a place with the pattern's first and last characters. */
    private static final int CHUNK = 32;

    /**
     * Returns the first index, from a start on, at which a pattern that is not empty is in a text, or -1.
     * The characters of both have 2 to the power of shift bytes, and lengths count characters.
     */
    public static int indexOf(byte[] text, int length, byte[] pattern, int patternLength, int start, int shift) {
        int textAddress = Memory.elementsOf(text);
        int patternAddress = Memory.elementsOf(pattern);
        int last = (patternLength - 1) << shift;
        long ones = shift == 0 ? NARROW_ONES : WIDE_ONES;
        long highBits = ones << ((8 << shift) - 1);
        long characterMask = (1L << (8 << shift)) - 1;
        long firsts = ones * (Memory.getLong(patternAddress) & characterMask);
        long lasts = ones * (Memory.getLong(patternAddress + last) & characterMask);
        int end = textAddress + ((length - patternLength) << shift);
        // Reading a little past an array is harmless, since the end of memory is unused.
        for (int chunk = textAddress + (start << shift); chunk <= end; chunk += CHUNK) {
            int chunkOfLasts = chunk + last;
            long anyHits = 0;
            for (int offset = 0; offset < CHUNK; offset += 8) {
                long firstsDiffer = Memory.getLong(chunk + offset) ^ firsts;
                anyHits |= hits(firstsDiffer, Memory.getLong(chunkOfLasts + offset) ^ lasts, ones);
            }
            for (int at = chunk; (anyHits & highBits) != 0 && at < chunk + CHUNK; at += 8) {
                long hits = hits(Memory.getLong(at) ^ firsts, Memory.getLong(at + last) ^ lasts, ones) & highBits;
                for (; hits != 0; hits &= hits - 1) {
                    int found = at + ((Long.numberOfTrailingZeros(hits) >> (3 + shift)) << shift);
                    if (found <= end && areEqual(found, patternAddress, patternLength << shift)) {
                        return (found - textAddress) >> shift;
                    }
                }
            }
        }
        return -1;
    }

    /** Sets the high bit of each character that is zero in both words, and perhaps of some after it. */
    private static long hits(long firstsDiffer, long lastsDiffer, long ones) {
        long differences = firstsDiffer | lastsDiffer;
        return (differences - ones) & ~differences;
    }

    private static boolean areEqual(int first, int second, int length) {
        for (int done = 0; done < length; done += 8) {
            long differences = Memory.getLong(first + done) ^ Memory.getLong(second + done);
            if (differences != 0) {
                return done + (Long.numberOfTrailingZeros(differences) >> 3) >= length;
            }
        }
        return true;
    }
}
