package gunheat.math;

/** Writes a positive angle as quadrant * pi/2 + head + tail. It returns the head, and leaves the rest in fields. */
final class Reduction {
    private Reduction() {}

    static int quadrant;
    static double tail;

    static final double TWO_OVER_PI = 6.36619772367581382433e-01;
    // These are pi/2 in three pieces of 33 bits, each with what remains after it.
    static final double PIECE_1 = 1.57079632673412561417e+00;
    static final double REST_1 = 6.07710050650619224932e-11;
    private static final double PIECE_2 = 6.07710050630396597660e-11;
    private static final double REST_2 = 2.02226624879595063154e-21;
    private static final double PIECE_3 = 2.02226624871116645580e-21;
    private static final double REST_3 = 8.47842766036889956997e-32;

    private static final int HALF_PI_WORD = 0x3ff921fb;
    /** Beyond this, a product of the quadrant and a piece is not exact. */
    private static final int LARGEST_MODERATE_WORD = 0x413921fb;

    private static final int DIGIT_BITS = 24;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;
    private static final int[] TWO_OVER_PI_DIGITS = {
        0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB, 0xC561B7,
        0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C,
        0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11,
        0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7,
        0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3, 0x91615E,
        0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA, 0x73A8C9, 0x60E27B, 0xC08C6B,
    };
    private static final double[] HALF_PI_DIGITS = {
        1.57079625129699707031e+00, 7.54978941586159635335e-08, 5.39030252995776476554e-15,
        3.28200341580791294123e-22, 1.27065575308067607349e-29,
    };

    static double reduce(double angle) {
        int word = Words.of(angle);
        if (word > LARGEST_MODERATE_WORD) {
            return word < Words.INFINITY ? reduceHuge(angle) : Double.NaN;
        }
        quadrant = (int) (angle * TWO_OVER_PI + 0.5);
        double n = quadrant;
        double rest = angle - n * PIECE_1;
        double excess = n * REST_1;
        // Near a multiple of pi/2 the leading bits cancel, and further pieces must replace them.
        boolean near = quadrant >= 32 || word == Words.of(n * (Math.PI / 2));
        if (word == HALF_PI_WORD) {
            rest -= PIECE_2;
            excess = REST_2;
        } else if (near && bitsCancelled(angle, rest - excess) > 16) {
            double before = rest;
            rest -= n * PIECE_2;
            excess = n * REST_2 - ((before - rest) - n * PIECE_2);
            if (bitsCancelled(angle, rest - excess) > 49) {
                before = rest;
                rest -= n * PIECE_3;
                excess = n * REST_3 - ((before - rest) - n * PIECE_3);
            }
        }
        double head = rest - excess;
        tail = (rest - head) - excess;
        return head;
    }

    private static int bitsCancelled(double before, double after) {
        return (Words.size(before) >> Words.EXPONENT_SHIFT) - (Words.size(after) >> Words.EXPONENT_SHIFT);
    }

    /** Multiplies by 2/pi in long arithmetic, leaving out the leading digits, which give only whole turns. */
    private static double reduceHuge(double angle) {
        int exponent = Math.getExponent(angle) - (DIGIT_BITS - 1);
        int skipped = Math.max((exponent - 3) / DIGIT_BITS, 0);
        // The product's first digit counts in units of 2 to this power.
        int top = exponent - DIGIT_BITS * skipped;
        int wanted = HALF_PI_DIGITS.length;
        for (int length = wanted + 1; ; ) {
            long[] digits = timesTwoOverPi(angle, skipped, length);
            boolean negative = keepFraction(digits, top);
            int first = 0;
            while (digits[first] == 0) {
                first++;
            }
            if (length - first >= wanted) {
                double head = timesHalfPi(digits, first, top);
                tail = negative ? -tail : tail;
                return negative ? -head : head;
            }
            length = first + wanted;
        }
    }

    private static long[] timesTwoOverPi(double angle, int skipped, int length) {
        long significand = Double.doubleToRawLongBits(angle) & (1L << 52) - 1 | 1L << 52;
        long[] factor = {significand >> 29, significand >> 5 & DIGIT_MASK, significand << 19 & DIGIT_MASK};
        long[] digits = new long[length];
        for (int i = 1; i < length; i++) {
            for (int j = 0; j < factor.length && j < skipped + i; j++) {
                digits[i] += factor[j] * TWO_OVER_PI_DIGITS[skipped + i - 1 - j];
            }
        }
        carry(digits);
        return digits;
    }

    private static void carry(long[] digits) {
        for (int i = digits.length - 1; i > 0; i--) {
            digits[i - 1] += digits[i] >> DIGIT_BITS;
            digits[i] &= DIGIT_MASK;
        }
    }

    /** Takes the nearest whole number as the quadrant, leaves the distance to it, and reports if that is negative. */
    private static boolean keepFraction(long[] digits, int top) {
        quadrant = 0;
        int point = 0;
        for (; top >= 0; top -= DIGIT_BITS) {
            quadrant += (int) (digits[point] << top);
            digits[point++] = 0;
        }
        long one = 1L << -top;
        quadrant += (int) (digits[point] / one);
        digits[point] %= one;
        if (digits[point] < one / 2) {
            return false;
        }
        quadrant++;
        for (int i = point; i < digits.length; i++) {
            digits[i] = -digits[i];
        }
        digits[point] += one;
        carry(digits);
        return true;
    }

    private static double timesHalfPi(long[] digits, int first, int top) {
        double[] terms = new double[digits.length - first];
        double head = 0;
        for (int i = terms.length - 1; i >= 0; i--) {
            for (int k = 0; k < HALF_PI_DIGITS.length && k <= i; k++) {
                int place = first + i - k;
                terms[i] += HALF_PI_DIGITS[k] * (digits[place] * Words.scale(1, top - DIGIT_BITS * place));
            }
            head += terms[i];
        }
        tail = terms[0] - head;
        for (int i = 1; i < terms.length; i++) {
            tail += terms[i];
        }
        return head;
    }
}
