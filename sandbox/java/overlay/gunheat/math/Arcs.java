package gunheat.math;

import static gunheat.math.Circular.QUARTER_PI_REST;

/** The inverses of the sine, cosine and tangent. */
public final class Arcs {
    private Arcs() {}

    private static final double HALF_PI = Math.PI / 2;
    private static final double QUARTER_PI = Math.PI / 4;
    // These are what the true numbers exceed the nearest doubles by.
    private static final double HALF_PI_REST = 2 * QUARTER_PI_REST;
    private static final double PI_REST = 4 * QUARTER_PI_REST;

    /** Returns asin(x) / x - 1, given the square of x. */
    private static double asinExcess(double z) {
        double above = z * (1.66666666666666657415e-01 + z * (-3.25565818622400915405e-01
                + z * (2.01212532134862925881e-01 + z * (-4.00555345006794114027e-02
                + z * (7.91534994289814532176e-04 + z * 3.47933107596021167570e-05)))));
        double below = 1 + z * (-2.40339491173441421878e+00 + z * (2.02094576023350569471e+00
                + z * (-6.88283971605453293030e-01 + z * 7.70381505559019352791e-02)));
        return above / below;
    }

    public static double asin(double x) {
        double size = Math.abs(x);
        if (size < 0.5) {
            return size < 0x1p-27 ? x : x + x * asinExcess(x * x);
        }
        if (!(size < 1)) {
            return size == 1 ? x * HALF_PI : Double.NaN;
        }
        double z = (1 - size) * 0.5;
        double root = Math.sqrt(z);
        double excess = asinExcess(z);
        double angle;
        if (size >= 0x1.f3333p-1) {
            angle = HALF_PI - (2 * (root + root * excess) - HALF_PI_REST);
        } else {
            double upper = Words.upperHalf(root);
            double lower = (z - upper * upper) / (root + upper);
            angle = QUARTER_PI - ((2 * root * excess - (HALF_PI_REST - 2 * lower)) - (QUARTER_PI - 2 * upper));
        }
        return x > 0 ? angle : -angle;
    }

    public static double acos(double x) {
        double size = Math.abs(x);
        if (size < 0.5) {
            return HALF_PI - (x - (HALF_PI_REST - x * asinExcess(x * x)));
        }
        if (!(size < 1)) {
            return x == 1 ? 0 : x == -1 ? Math.PI : Double.NaN;
        }
        double z = (1 - size) * 0.5;
        double root = Math.sqrt(z);
        double excess = asinExcess(z) * root;
        if (x < 0) {
            return Math.PI - 2 * (root + (excess - HALF_PI_REST));
        }
        double upper = Words.upperHalf(root);
        return 2 * (upper + (excess + (z - upper * upper) / (root + upper)));
    }

    /** Measures from the nearest of 0, 0.5, 1, 1.5 and infinity. */
    public static double atan(double tangent) {
        double x = Math.abs(tangent);
        double anchor = 0;
        double anchorRest = 0;
        if (x < 7.0 / 16) {
            if (x < 0x1p-29) {
                return tangent;
            }
        } else if (x < 11.0 / 16) {
            x = (2 * x - 1) / (2 + x);
            anchor = 4.63647609000806093515e-01;
            anchorRest = 2.26987774529616870924e-17;
        } else if (x < 19.0 / 16) {
            x = (x - 1) / (x + 1);
            anchor = QUARTER_PI;
            anchorRest = QUARTER_PI_REST;
        } else if (x < 39.0 / 16) {
            x = (x - 1.5) / (1 + 1.5 * x);
            anchor = 9.82793723247329054082e-01;
            anchorRest = 1.39033110312309984516e-17;
        } else {
            x = -1 / x;
            anchor = HALF_PI;
            anchorRest = HALF_PI_REST;
        }
        double z = x * x;
        double w = z * z;
        double even = z * (3.33333333333329318027e-01 + w * (1.42857142725034663711e-01
                + w * (9.09088713343650656196e-02 + w * (6.66107313738753120669e-02
                + w * (4.97687799461593236017e-02 + w * 1.62858201153657823623e-02)))));
        double odd = w * (-1.99999999998764832476e-01 + w * (-1.11111104054623557880e-01
                + w * (-7.69187620504482999495e-02 + w * (-5.83357013379057348645e-02
                + w * -3.65315727442169155270e-02))));
        double angle = anchor - ((x * (even + odd) - anchorRest) - x);
        return tangent < 0 ? -angle : angle;
    }

    public static double atan2(double y, double x) {
        double slope = Math.abs(y / x);
        if (!(slope > 0 && slope < 0x1p59)) {
            return atan2NearAxis(y, x);
        }
        double angle = atan(slope);
        if (x < 0) {
            angle = Math.PI - (angle - PI_REST);
        }
        return y < 0 ? -angle : angle;
    }

    private static double atan2NearAxis(double y, double x) {
        double angle;
        if (Double.isNaN(x) || Double.isNaN(y)) {
            return Double.NaN;
        } else if (y == 0) {
            angle = 0;
        } else if (Double.isInfinite(x) && Double.isInfinite(y)) {
            angle = QUARTER_PI;
        } else if (x == 0 || Double.isInfinite(y)) {
            return Math.copySign(HALF_PI, y);
        } else {
            angle = atan(Math.abs(y / x));
        }
        if (Words.of(x) < 0) {
            angle = Math.PI - (angle - PI_REST);
        }
        return Math.copySign(angle, y);
    }
}
