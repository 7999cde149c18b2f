package gunheat.zip;

/** The numbers of the DEFLATE format, which RFC 1951 defines. */
final class Format {
    private Format() {}

    static final int WINDOW = 32768;
    static final int MIN_MATCH = 3;
    static final int MAX_MATCH = 258;
    static final int MAX_BITS = 15;
    static final int END_OF_BLOCK = 256;
    static final int FIRST_LENGTH = 257;
    static final int LITERAL_CODES = 286;
    static final int DISTANCE_CODES = 30;

    // The kinds of block.
    static final int STORED = 0;
    static final int FIXED = 1;
    static final int DYNAMIC = 2;

    /** The order in which a block gives the code for its codes' lengths. */
    static final int[] LENGTH_ORDER = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    /** That code's symbols from this one on stand for runs: of the last length, and short and long ones of zeros. */
    static final int REPEAT = 16;
    static final int[] REPEAT_BITS = {2, 3, 7};
    static final int[] REPEAT_BASE = {3, 3, 11};

    static final int[] LENGTH_BASE = new int[LITERAL_CODES - FIRST_LENGTH];
    static final int[] LENGTH_BITS = new int[LITERAL_CODES - FIRST_LENGTH];
    static final int[] DISTANCE_BASE = new int[DISTANCE_CODES];
    static final int[] DISTANCE_BITS = new int[DISTANCE_CODES];
    static final byte[] FIXED_LITERALS = new byte[288];
    static final byte[] FIXED_DISTANCES = new byte[DISTANCE_CODES];

    static {
        int length = MIN_MATCH;
        for (int i = 0; i < LENGTH_BASE.length - 1; i++) {
            LENGTH_BASE[i] = length;
            LENGTH_BITS[i] = i < 4 ? 0 : i / 4 - 1;
            length += 1 << LENGTH_BITS[i];
        }
        LENGTH_BASE[LENGTH_BASE.length - 1] = MAX_MATCH;
        int distance = 1;
        for (int i = 0; i < DISTANCE_CODES; i++) {
            DISTANCE_BASE[i] = distance;
            DISTANCE_BITS[i] = i < 2 ? 0 : i / 2 - 1;
            distance += 1 << DISTANCE_BITS[i];
            FIXED_DISTANCES[i] = 5;
        }
        for (int i = 0; i < FIXED_LITERALS.length; i++) {
            FIXED_LITERALS[i] = (byte) (i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7);
        }
    }

    /** Gives each symbol its code, with the first bit lowest. It is null if there are too many codes of some length. */
    static int[] codesFor(byte[] lengths) {
        int[] next = new int[MAX_BITS + 2];
        for (byte length : lengths) {
            next[length + 1]++;
        }
        next[1] = 0;
        for (int length = 1; length <= MAX_BITS; length++) {
            int end = next[length] + next[length + 1];
            if (end > 1 << length) {
                return null;
            }
            next[length + 1] = end << 1;
        }
        int[] codes = new int[lengths.length];
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            int length = lengths[symbol];
            if (length > 0) {
                codes[symbol] = Integer.reverse(next[length]++) >>> 32 - length;
            }
        }
        return codes;
    }
}
