import java.util.Arrays;
import java.util.Random;

/** Divides by constants in busy code, where the optimiser multiplies instead. */
public class Division {
    static final int[] DIVISORS = {2, 3, 7, 10, 64, 360, 641, 1 << 30, (1 << 30) + 1, Integer.MAX_VALUE};

    static int[] divided(int n) {
        return new int[] {
            n / 2, n / 3, n / 7, n / 10, n / 64, n / 360, n / 641, n / (1 << 30), n / ((1 << 30) + 1),
            n / Integer.MAX_VALUE, n / 1, n / -1, n / -7, n / Integer.MIN_VALUE,
            n % 2, n % 3, n % 7, n % 10, n % 64, n % 360, n % 641, n % (1 << 30), n % ((1 << 30) + 1),
            n % Integer.MAX_VALUE, n % 1, n % -1, n % -7, n % Integer.MIN_VALUE,
        };
    }

    public static void main(String[] args) {
        // An error in a reciprocal shows first beside the largest multiples.
        for (int divisor : DIVISORS) {
            int largest = Integer.MAX_VALUE / divisor * divisor;
            for (int middle : new int[] {0, divisor, -divisor, largest, -largest, Integer.MIN_VALUE}) {
                for (int step = -1; step <= 1; step++) {
                    System.out.println(middle + step + " " + Arrays.toString(divided(middle + step)));
                }
            }
        }
        Random random = new Random(1);
        int hash = 0;
        for (int i = 0; i < 2000; i++) {
            hash = 31 * hash + Arrays.hashCode(divided(random.nextInt() >> i % 31));
        }
        System.out.println(hash);
    }
}
