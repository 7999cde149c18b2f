package java.lang;

import gunheat.math.Arcs;
import gunheat.math.Circular;
import gunheat.math.Hyperbolic;
import gunheat.math.Logarithms;

/** These are native in the library. Math calls them too, and the translator inlines both steps. */
final class StrictMathPatch {
    public static double sin(double x) {
        return Circular.sin(x);
    }

    public static double cos(double x) {
        return Circular.cos(x);
    }

    public static double tan(double x) {
        return Circular.tan(x);
    }

    public static double asin(double x) {
        return Arcs.asin(x);
    }

    public static double acos(double x) {
        return Arcs.acos(x);
    }

    public static double atan(double x) {
        return Arcs.atan(x);
    }

    public static double atan2(double y, double x) {
        return Arcs.atan2(y, x);
    }

    /** Most powers are squares. This much is inlined, and a constant exponent then decides it. */
    public static double pow(double base, double exponent) {
        return exponent == 2 ? base * base : Powers.pow(base, exponent);
    }

    public static double log(double x) {
        return Logarithms.log(x);
    }

    public static double log10(double x) {
        return Logarithms.log10(x);
    }

    public static double log1p(double x) {
        return Logarithms.log1p(x);
    }

    public static double expm1(double x) {
        return Hyperbolic.expm1(x);
    }

    public static double sinh(double x) {
        return Hyperbolic.sinh(x);
    }

    public static double cosh(double x) {
        return Hyperbolic.cosh(x);
    }

    public static double tanh(double x) {
        return Hyperbolic.tanh(x);
    }

    /** Returns the distance to the nearest multiple of the divisor, or to the even one of two. Each step is exact. */
    public static double IEEEremainder(double dividend, double divisor) {
        double step = Math.abs(divisor);
        double rest = Math.abs(dividend % (step + step));
        boolean tiny = step < 2 * Double.MIN_NORMAL;
        if (tiny ? rest + rest > step : rest > 0.5 * step) {
            rest -= step;
            if (tiny ? rest + rest >= step : rest >= 0.5 * step) {
                rest -= step;
            }
        }
        return Double.doubleToRawLongBits(dividend) < 0 ? -rest : rest;
    }
}
