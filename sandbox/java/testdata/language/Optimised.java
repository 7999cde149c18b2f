import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;

/** Code of the shapes that the optimiser changes, at the edges where a change could show. */
public class Optimised {
    static class Box {
        int number;
        byte small;
        char letter;
        double weight;
        Box inner;
        double[] values;
    }

    static class Late {
        static int value = 5;

        static {
            shared.number += 100;
        }
    }

    interface Shape {
        int sides();
    }

    static final Box shared = new Box();
    static int progress;

    static void bump(Box box) {
        for (int i = 0; i < 3; i++) {
            box.number += i;
        }
    }

    static void bumpAndFail(Box box) {
        box.number++;
        throw new IllegalStateException();
    }

    /** Its loads are the same on each pass, and must not fail unless a pass is made. */
    static double invariants(Box box, double[][] rows, int row, int passes) {
        double sum = 0;
        for (int i = 0; i < passes; i++) {
            progress++;
            sum += box.values[i] * rows[row][i];
        }
        return sum;
    }

    static double afterCast(Object object, int passes) {
        double sum = 0;
        for (int i = 0; i < passes; i++) {
            sum += ((Box) object).inner.values.length;
        }
        return sum;
    }

    static int changing(Box box, Box perhapsSame, int way) {
        int sum = box.number;
        for (int i = 0; i < 5; i++) {
            sum = sum * 31 + box.number;
            if (way == 0) {
                perhapsSame.number++;
            } else if (way == 1) {
                bump(perhapsSame);
            } else if (way == 2) {
                sum += Late.value;
            }
        }
        try {
            sum += box.number;
            bumpAndFail(perhapsSame);
        } catch (IllegalStateException e) {
            sum = sum * 31 + box.number;
        }
        return sum;
    }

    static int copied(int[] numbers) {
        int sum = 0;
        for (int i = 1; i < 4; i++) {
            sum = sum * 10 + numbers[0];
            System.arraycopy(numbers, i, numbers, 0, 1);
        }
        return sum;
    }

    /** Each element depends on the one before, and the two arrays may be one. */
    static void stride(int[] to, int[] from, int start, int end, int shift) {
        for (int i = start; i < end; i++) {
            to[i] += from[i + shift] * 3 + i;
        }
    }

    static int unrolled(int[] numbers, int start) {
        int a = 1;
        int b = 2;
        for (int i = 0; i < 5; i++) {
            int swapped = a;
            a = b + numbers[start + i];
            b = swapped;
            progress++;
        }
        return a * 1000 + b;
    }

    static String temporaries(int seed) {
        Box outer = new Box();
        outer.inner = new Box();
        int[] counts = new int[3];
        for (int i = 0; i < seed; i++) {
            Box fresh = new Box();
            if (i % 2 == 0) {
                fresh.weight = i;
                outer.small += 100;
            }
            try {
                outer.letter -= 7;
                counts[1] += 10 / (i - 2);
            } catch (ArithmeticException e) {
                counts[2] = outer.letter;
            }
            outer.inner.weight += fresh.weight;
        }
        int[] table = {4, 5, 6};
        return outer.small + " " + outer.inner.weight + " " + counts[1] + " " + counts[2] + " " + table[seed - 3];
    }

    static double guessed(List<? extends Point2D> points, Shape shape) {
        double sum = 0;
        for (Point2D point : points) {
            sum += point.getX() * shape.sides() / 4;
        }
        return sum;
    }

    static boolean isBetween(double x, double low, double high) {
        return x >= low && !(x > high);
    }

    static int chosen(double x, int n) {
        int result = isBetween(x, 0, 1) ? n : -n;
        if (!isBetween(x, -1, 0) || n > 2) {
            result = Math.max(result, n - Integer.MIN_VALUE) * 8;
        }
        return x < 0 ? result + 1 : result;
    }

    /** Where this is inlined and not moving, its loop has no way in. */
    static int advance(boolean moving, int place, int step) {
        if (moving) {
            while (place < 10) {
                place += step;
            }
        }
        return place;
    }

    static Object run(int test, int n) {
        Box box = new Box();
        box.values = new double[] {1, 2, 3, 4, 5};
        int[] numbers = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        switch (test) {
            case 0:
                return invariants(n == 0 ? null : box, new double[][] {box.values, null}, n / 2 - 1, n % 2 * 5);
            case 1:
                return invariants(n < 2 ? null : box, n < 4 ? null : new double[1][9], n < 6 ? 1 << 28 : 0, n % 2 * n);
            case 2:
                box.inner = box;
                return afterCast(n < 4 ? new long[] {-1, -1, -1, -1, -1} : box, n % 2);
            case 3:
                return changing(shared, n < 4 ? shared : box, n % 4) + " " + copied(numbers);
            case 4:
                try {
                    stride(numbers, n == 7 ? null : numbers, n % 3, 6 + n, n % 4 - 1);
                } finally {
                    progress = Arrays.hashCode(numbers);
                }
                return "done";
            case 5:
                int start = n < 4 ? Integer.MAX_VALUE - n : Integer.MIN_VALUE + n;
                stride(numbers, numbers, start, n % 2 == 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE, 1 - start);
                return "done";
            case 6:
                return unrolled(numbers, 2 * n - 2);
            case 7:
                return temporaries(n);
            case 8:
                List<Point2D> points = n % 2 == 0 ? new ArrayList<>() : new LinkedList<>();
                points.add(new Point2D.Double(n, 0));
                points.add(n == 5 ? null : new Point2D.Float(0.5f, 0));
                return guessed(points, n < 3 ? () -> 3 : n < 7 ? () -> 4 : null);
            case 9:
                return advance(false, n, 0) + advance(false, n, Integer.MIN_VALUE) + advance(true, n, 3);
            default:
                return chosen(n == 7 ? Double.NaN : n / 2.0 - 1.5, n);
        }
    }

    public static void main(String[] args) {
        // These loops make all the rest count as hot.
        for (int test = 0; test < 11; test++) {
            for (int n = 0; n < 8; n++) {
                progress = 0;
                Object result;
                try {
                    result = run(test, n);
                } catch (ClassCastException e) {
                    result = "bad cast";
                } catch (RuntimeException e) {
                    result = e + " at " + e.getStackTrace()[0];
                }
                System.out.println(test + " " + n + " " + result + " " + progress);
            }
        }
    }
}
