/** Every arithmetic instruction, on the values where processors and languages tend to differ. */
public class Numbers {
    static int[] ints = {0, 1, -1, 7, -7, 31, 32, 33, 255, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static long[] longs = {0, 1, -1, 63, 64, -65, 1L << 40, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    static double[] doubles = {
        0.0, -0.0, 1, -1, 0.1, 2.5, -3.5, Math.PI, 1e10, -1e19, 1e300, 3e-310,
        Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };
    static long sum;

    static void add(long... values) {
        for (long value : values) {
            sum = sum * 1_000_003 + value;
        }
    }

    static void addReal(double... values) {
        for (double value : values) {
            add(Double.doubleToLongBits(value));
        }
    }

    static void addTruth(boolean... values) {
        for (boolean value : values) {
            add(value ? 1 : 0);
        }
    }

    static void report(Object about) {
        System.out.println(about + " " + sum);
    }

    public static void main(String[] args) {
        for (int a : ints) {
            add(-a, (byte) a, (char) a, (short) a, a / -1, a / 3, a % -1, Math.abs(a));
            add(Integer.bitCount(a), Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a));
            addReal((float) a, a);
            for (int b : ints) {
                add(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b);
                add(b == 0 ? 0 : a / b, b == 0 ? 0 : a % b);
                addTruth(a < b, a <= b, a == b, a != b, a > b, a >= b);
            }
            report(a);
        }
        for (long a : longs) {
            add(-a, (int) a, Long.bitCount(a), Long.numberOfLeadingZeros(a), Long.numberOfTrailingZeros(a));
            addReal((float) a, (double) a);
            for (long b : longs) {
                add(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b);
                add(b == 0 ? 0 : a / b, b == 0 ? 0 : a % b);
                addTruth(a < b, a <= b, a == b, a != b, a > b, a >= b);
            }
            report(a);
        }
        for (double a : doubles) {
            float x = (float) a;
            add((int) a, (long) a, (int) x, (long) x, Math.round(a), Math.round(x));
            addReal(-a, -x, Math.abs(a), Math.abs(x), Math.sqrt(a), Math.floor(a), Math.ceil(a), Math.rint(a));
            for (double b : doubles) {
                float y = (float) b;
                addReal(a + b, a - b, a * b, a / b, a % b, Math.min(a, b), Math.max(a, b));
                addReal(x + y, x - y, x * y, x / y, x % y, Math.min(x, y), Math.max(x, y));
                addTruth(a < b, a <= b, a == b, a != b, a > b, a >= b, !(a < b), !(a >= b));
                addTruth(x < y, x <= y, x == y, x != y, x > y, x >= y);
            }
            report(Double.doubleToLongBits(a));
        }
        report(Folded.SUM);
    }

    /** The translator runs this initialiser itself, so its arithmetic must be the module's too. */
    static class Folded {
        static final long SUM;

        static {
            double[] values = {-0.0, 0.1, -3.5, 1e10, -1e19, 1e300, Double.NaN};
            long total = 0;
            for (double a : values) {
                for (double b : values) {
                    int i = (int) a;
                    long j = (long) b;
                    total = total * 31 + Double.doubleToLongBits(a * b + a / b - Math.min(a, b) + Math.rint(a));
                    total = total * 31 + Float.floatToIntBits((float) a / (float) b + j + i);
                    total = total * 31 + (i >>> j) + (j >>> i) + (i << 3) + (byte) j + (char) i + i / -1 + j % 7;
                    total = total * 31 + Long.numberOfLeadingZeros(j) + Integer.numberOfLeadingZeros(i) + (a < b ? 1 : 0);
                }
            }
            SUM = total;
        }
    }
}
