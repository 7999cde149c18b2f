package gunheat.math;

/** The hyperbolic functions, and expm1, on which they rest. */
public final class Hyperbolic {
    private Hyperbolic() {}

    /** Up to about this, exp does not overflow. */
    private static final double LARGEST_EXPONENT = 7.09782712893383973096e+02;
    private static final int LARGEST_EXPONENT_WORD = 0x40862e42;
    private static final int HALF_LN_2_WORD = 0x3fd62e42;
    /** From here on, exp(-x) is lost beside exp(x). */
    private static final double ONE_SIDED = 22;

    public static double expm1(double x) {
        int size = Words.size(x);
        if (!(x <= LARGEST_EXPONENT)) {
            return x * Double.MAX_VALUE;
        }
        if (x <= -0x1.3687ap5) {
            return -1;
        }
        if (Math.abs(x) < 0x1p-54) {
            return x;
        }
        // The argument becomes k * ln 2 + x + correction.
        int k = 0;
        double correction = 0;
        if (size > HALF_LN_2_WORD) {
            int sign = x < 0 ? -1 : 1;
            k = size < 0x3ff0a2b2 ? sign : (int) (1.44269504088896338700e+00 * x + 0.5 * sign);
            double upper = x - k * Logarithms.LN_2_UPPER;
            double lower = k * Logarithms.LN_2_LOWER;
            x = upper - lower;
            correction = (upper - x) - lower;
        }
        double half = 0.5 * x;
        double z = x * half;
        double series = 1 + z * (-3.33333333333331316428e-02 + z * (1.58730158725481460165e-03
                + z * (-7.93650757867487942473e-05 + z * (4.00821782732936239552e-06
                + z * -2.01099218183624371326e-07))));
        double t = 3 - series * half;
        double error = z * ((series - t) / (6 - x * t));
        if (k == 0) {
            return x - (x * error - z);
        }
        return scaledLessOne(x, (x * (error - correction) - correction) - z, k);
    }

    /** Returns (1 + x - deficit) * 2^k - 1, in the order that loses least. */
    private static double scaledLessOne(double x, double deficit, int k) {
        if (k == -1) {
            return 0.5 * (x - deficit) - 0.5;
        }
        if (k == 1) {
            return x < -0.25 ? -2 * (deficit - (x + 0.5)) : 1 + 2 * (x - deficit);
        }
        if (k < 0 || k > 56) {
            return Words.scale(1 - (deficit - x), k) - 1;
        }
        double unit = Words.scale(1, -k);
        return Words.scale(k < 20 ? (1 - unit) - (deficit - x) : (x - (deficit + unit)) + 1, k);
    }

    private static double halfExp(double x) {
        if (Words.of(x) < LARGEST_EXPONENT_WORD) {
            return 0.5 * StrictMath.exp(x);
        }
        double root = StrictMath.exp(0.5 * x);
        return 0.5 * root * root;
    }

    public static double sinh(double x) {
        double size = Math.abs(x);
        if (size < 0x1p-28) {
            return x;
        }
        if (!(size < ONE_SIDED)) {
            return Math.copySign(halfExp(size), x);
        }
        double t = expm1(size);
        return Math.copySign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
    }

    public static double cosh(double x) {
        double size = Math.abs(x);
        if (Words.of(size) <= HALF_LN_2_WORD) {
            double t = expm1(size);
            return 1 + t * t / (2 * (1 + t));
        }
        if (!(size < ONE_SIDED)) {
            return halfExp(size);
        }
        double t = StrictMath.exp(size);
        return 0.5 * t + 0.5 / t;
    }

    public static double tanh(double x) {
        double size = Math.abs(x);
        if (!(size >= 0x1p-55)) {
            return x;
        }
        if (size < 1) {
            double t = expm1(-2 * size);
            return Math.copySign(-t / (t + 2), x);
        }
        return Math.copySign(size < ONE_SIDED ? 1 - 2 / (expm1(2 * size) + 2) : 1, x);
    }
}
