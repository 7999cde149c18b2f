package gunheat.math;

/** The sine, cosine and tangent. */
public final class Circular {
    private Circular() {}

    /** An angle below this needs no reduction. It is the first number whose word is above that of pi/4. */
    private static final double SMALL = 0x1.921fcp-1;
    static final double QUARTER_PI_REST = 3.06161699786838301793e-17;

    public static double sin(double angle) {
        return turned(angle, 0);
    }

    public static double cos(double angle) {
        return turned(Math.abs(angle), 1);
    }

    /** Returns the sine of an angle and some quarter turns. Robots call nothing more often, so it is in one piece. */
    private static double turned(double angle, int quadrant) {
        double size = Math.abs(angle);
        double head = size;
        double tail = 0;
        if (!(size < SMALL)) {
            int nearest = (int) (size * Reduction.TWO_OVER_PI + 0.5);
            double rest = size - nearest * Reduction.PIECE_1;
            double excess = nearest * Reduction.REST_1;
            head = rest - excess;
            tail = (rest - head) - excess;
            // This short way holds unless many bits have cancelled, as they do for every large angle.
            if (!(Math.abs(head) > size * 0x1p-15 && size < 0x1p15)) {
                head = Reduction.reduce(size);
                tail = Math.abs(head) < 0x1p-27 ? 0 : Reduction.tail;
                nearest = Reduction.quadrant;
            }
            quadrant += nearest;
        } else if (size < 0x1p-27) {
            return quadrant == 0 ? angle : 1;
        }

        double z = head * head;
        double result;
        if ((quadrant & 1) == 0) {
            double cube = z * head;
            double series = 8.33333333332248946124e-03 + z * (-1.98412698298579493134e-04
                    + z * (2.75573137070700676789e-06 + z * (-2.50507602534068634195e-08
                    + z * 1.58969099521155010221e-10)));
            final double cubeTerm = -1.66666666666666324348e-01;
            if (size < SMALL) {
                result = head + cube * (cubeTerm + z * series);
            } else {
                result = head - ((z * (0.5 * tail - cube * series) - tail) - cube * cubeTerm);
            }
        } else {
            double series = z * (4.16666666666666019037e-02 + z * (-1.38888888888741095749e-03
                    + z * (2.48015872894767294178e-05 + z * (-2.75573143513906633035e-07
                    + z * (2.08757232129817482790e-09 + z * -1.13596475577881948265e-11)))));
            // From 0.3 up, about a quarter of the head comes off both 1 and z/2, which keeps their difference exact.
            double shift = 0;
            double reduced = Math.abs(head);
            if (reduced >= 0x1.33333p-2) {
                shift = reduced >= 0x1.90001p-1 ? 0.28125 : 0.25 * Words.upperHalf(reduced);
            }
            result = (1 - shift) - ((0.5 * z - shift) - (z * series - head * tail));
        }
        if ((quadrant & 2) != 0) {
            result = -result;
        }
        return angle < 0 ? -result : result;
    }

    public static double tan(double angle) {
        double size = Math.abs(angle);
        if (size < SMALL) {
            return size < 0x1p-28 ? angle : tanOfReduced(angle, 0, false);
        }
        double head = Reduction.reduce(size);
        double result = tanOfReduced(head, Reduction.tail, (Reduction.quadrant & 1) != 0);
        return angle < 0 ? -result : result;
    }

    /** In an odd quadrant, the tangent is the negative reciprocal of that of the reduced angle. */
    private static double tanOfReduced(double head, double tail, boolean odd) {
        double size = Math.abs(head);
        if (size >= 0x1.59428p-1) {
            // The polynomial is more accurate for the distance to pi/4.
            double x = (Math.PI / 4 - size) + (QUARTER_PI_REST - (head < 0 ? -tail : tail));
            double excess = tanExcess(x, 0);
            double tan = x + excess;
            double one = odd ? -1 : 1;
            double result = one - 2 * (x - (tan * tan / (tan + one) - excess));
            return head < 0 ? -result : result;
        }
        if (size >= 0x1p-28) {
            tail = tanExcess(head, tail);
        } else if (!odd) {
            return head;
        }
        double sum = head + tail;
        if (!odd) {
            return sum;
        }
        double upper = Words.upperHalf(sum);
        double lower = tail - (upper - head);
        double estimate = -1 / sum;
        double rough = Words.upperHalf(estimate);
        return rough + estimate * ((1 + rough * upper) + rough * lower);
    }

    /** Returns tan(head + tail) - head. */
    private static double tanExcess(double head, double tail) {
        double z = head * head;
        double w = z * z;
        double odd = 1.33333333333201242699e-01 + w * (2.18694882948595424599e-02
                + w * (3.59207910759131235356e-03 + w * (5.88041240820264096874e-04
                + w * (7.81794442939557092300e-05 + w * -1.85586374855275456654e-05))));
        double even = 5.39682539762260521377e-02 + w * (8.86323982359930005737e-03
                + w * (1.45620945432529025516e-03 + w * (2.46463134818469906812e-04
                + w * (7.14072491382608190305e-05 + w * 2.59073051863633712884e-05))));
        double cube = z * head;
        return tail + z * (cube * (odd + z * even) + tail) + 3.33333333333334091986e-01 * cube;
    }
}
