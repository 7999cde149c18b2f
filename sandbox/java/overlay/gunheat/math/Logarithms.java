package gunheat.math;

/** Each logarithm writes its argument as (1 + f) times a power of two, with 1 + f between the roots of 1/2 and 2. */
public final class Logarithms {
    private Logarithms() {}

    // The logarithm of 2 is in two parts, the first of which has an exact product with any exponent.
    static final double LN_2_UPPER = 6.93147180369123816490e-01;
    static final double LN_2_LOWER = 1.90821492927058770002e-10;

    private static final double C1 = 6.666666666666735130e-01;
    private static final double C2 = 3.999999999940941908e-01;
    private static final double C3 = 2.857142874366239149e-01;
    private static final double C4 = 2.222219843214978396e-01;
    private static final double C5 = 1.818357216161805012e-01;
    private static final double C6 = 1.531383769920937332e-01;
    private static final double C7 = 1.479819860511658591e-01;

    private static final int FRACTION_MASK = 0xfffff;
    private static final int BIAS = 1023;
    /** A subnormal number becomes a normal one when multiplied by 2 to this power. */
    private static final int SUBNORMAL_LIFT = 54;

    private static double ofZeroOrNonFinite(double x) {
        return x == 0 ? Double.NEGATIVE_INFINITY : x > 0 ? x : Double.NaN;
    }

    public static double log(double x) {
        if (!(x > 0 && x < Double.POSITIVE_INFINITY)) {
            return ofZeroOrNonFinite(x);
        }
        int lift = 0;
        if (x < Double.MIN_NORMAL) {
            lift = SUBNORMAL_LIFT;
            x *= 1L << SUBNORMAL_LIFT;
        }
        int word = Words.of(x);
        int fraction = word & FRACTION_MASK;
        int power = (word + 0x95f64 >> Words.EXPONENT_SHIFT) - BIAS;
        double f = Words.scale(x, -power) - 1;
        double k = power - lift;
        if ((fraction + 2 & FRACTION_MASK) < 3) {
            return k * LN_2_UPPER - ((f * f * (0.5 - 0.33333333333333333 * f) - k * LN_2_LOWER) - f);
        }
        double s = f / (2 + f);
        double z = s * s;
        double w = z * z;
        double series = z * (C1 + w * (C3 + w * (C5 + w * C7))) + w * (C2 + w * (C4 + w * C6));
        if (fraction >= 0x6147a && fraction <= 0x6b851) {
            double halfSquare = 0.5 * f * f;
            return k * LN_2_UPPER - ((halfSquare - (s * (halfSquare + series) + k * LN_2_LOWER)) - f);
        }
        return k * LN_2_UPPER - ((s * (f - series) - k * LN_2_LOWER) - f);
    }

    public static double log10(double x) {
        if (!(x > 0 && x < Double.POSITIVE_INFINITY)) {
            return ofZeroOrNonFinite(x);
        }
        int lift = 0;
        if (x < Double.MIN_NORMAL) {
            lift = SUBNORMAL_LIFT;
            x *= 1L << SUBNORMAL_LIFT;
        }
        int power = Math.getExponent(x) + (x < 1 ? 1 : 0);
        double k = power - lift;
        double lower = k * 3.69423907715893078616e-13 + 4.34294481903251816668e-01 * log(Words.scale(x, -power));
        return lower + k * 3.01029995663611771306e-01;
    }

    public static double log1p(double x) {
        if (!(x > -1 && x < Double.POSITIVE_INFINITY)) {
            return ofZeroOrNonFinite(x + 1);
        }
        if (Math.abs(x) < 0x1p-29) {
            return Math.abs(x) < 0x1p-54 ? x : x - x * x * 0.5;
        }
        int k = 0;
        double f = x;
        double correction = 0;
        boolean nearPower = false;
        if (x >= 0x1.a827ap-2 || x <= -0x1.2bec4p-2) {
            double sum = x < 0x1p53 ? 1 + x : x;
            k = Math.getExponent(sum);
            if (x < 0x1p53) {
                correction = (k > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum;
            }
            int fraction = Words.of(sum) & FRACTION_MASK;
            nearPower = fraction == 0 || fraction > FRACTION_MASK - 3;
            if (fraction >= 0x6a09e) {
                k++;
            }
            f = Words.scale(sum, -k) - 1;
        }
        double halfSquare = 0.5 * f * f;
        double lower = k * LN_2_LOWER + correction;
        if (nearPower) {
            return k * LN_2_UPPER - ((halfSquare * (1 - 0.66666666666666666 * f) - lower) - f);
        }
        double s = f / (2 + f);
        double z = s * s;
        double series = z * (C1 + z * (C2 + z * (C3 + z * (C4 + z * (C5 + z * (C6 + z * C7))))));
        return k * LN_2_UPPER - ((halfSquare - (s * (halfSquare + series) + (k == 0 ? 0 : lower))) - f);
    }
}
