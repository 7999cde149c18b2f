import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Prints a digest of each function's results, over ordinary arguments, awkward ones and those of every size. */
public class HeavyMathematics {
    static final double[] EDGES = {
        0, Double.MIN_VALUE, Double.MIN_NORMAL, 0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0.25, 0.2929, 0.3,
        0.34657359, 0.41421356, 0.4375, 0.5, 0.6744, 0.6875, 0.78125, 0.975, 1, 1.03972077, 1.1875, 1.38, 1.41421356,
        1.42, 2, 2.4375, 3, 10, 22, 38.816242, 709.782712893384, 710.4758600739439, 0x1p15, 1647099.3, 0x1p53, 0x1p59,
        0x1p60, 0x1p61, 0x1p66, 0x1.6ac5b262ca1ffp849, 1e22, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN,
    };

    static double argument(Random random) {
        double edge = EDGES[random.nextInt(EDGES.length)];
        double nudge = 1 + Math.scalb(random.nextDouble() - 0.5, -12 - random.nextInt(44));
        double size = switch (random.nextInt(8)) {
            case 0 -> random.nextDouble();
            case 1 -> random.nextDouble() * 10;
            case 2 -> Math.scalb(random.nextDouble(), random.nextInt(90) - 30);
            case 3 -> Double.longBitsToDouble(random.nextLong());
            case 4 -> random.nextInt(1 << random.nextInt(24)) * (Math.PI / 4) * nudge;
            case 5 -> edge;
            default -> edge * nudge;
        };
        return random.nextBoolean() ? size : -size;
    }

    static void two(String name, DoubleBinaryOperator function) {
        Random random = new Random(name.hashCode());
        long digest = 0;
        for (int i = 0; i < 60_000; i++) {
            double result = function.applyAsDouble(argument(random), argument(random));
            digest = Long.rotateLeft(digest, 7) * 31 + Double.doubleToLongBits(result);
        }
        System.out.println(name + " " + digest);
    }

    static void one(String name, DoubleUnaryOperator function) {
        two(name, (x, unused) -> function.applyAsDouble(x));
    }

    public static void main(String[] arguments) {
        one("sin", Math::sin);
        one("cos", Math::cos);
        one("tan", Math::tan);
        one("asin", Math::asin);
        one("acos", Math::acos);
        one("atan", Math::atan);
        one("log", Math::log);
        one("log10", Math::log10);
        one("log1p", Math::log1p);
        one("exp", Math::exp);
        one("expm1", Math::expm1);
        one("sinh", StrictMath::sinh);
        one("cosh", StrictMath::cosh);
        one("tanh", StrictMath::tanh);
        one("cbrt", StrictMath::cbrt);
        one("round", Math::round);
        one("square", x -> Math.pow(x, 2));
        two("atan2", Math::atan2);
        two("pow", Math::pow);
        two("hypot", Math::hypot);
        two("remainder", Math::IEEEremainder);

        Random random = new Random(7);
        System.out.println(random.nextGaussian() + " " + random.nextFloat() + " " + random.nextInt(3, 9));
        System.out.println(Math.random() != Math.random() && new Random().nextLong() != new Random().nextLong());
    }
}
