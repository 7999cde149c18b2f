import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Scanner;

/** The twin of neighbours.c, which is asked as native.c is. */
public class Neighbours {
    static final int POINTS = 4096, DIMENSIONS = 6, NEAREST = 16;
    static final double[] points = new double[POINTS * DIMENSIONS];
    static int state = 1;

    static double draw() {
        state = state * 1664525 + 1013904223;
        return Integer.toUnsignedLong(state) / 4294967296.0;
    }

    static double aim() {
        double[] now = new double[DIMENSIONS], distances = new double[NEAREST];
        int[] nearest = new int[NEAREST];
        for (int d = 0; d < DIMENSIONS; d++) now[d] = draw();
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        for (int i = 0; i < points.length; i += DIMENSIONS) {
            double distance = 0;
            for (int d = 0; d < DIMENSIONS; d++) distance += (points[i + d] - now[d]) * (points[i + d] - now[d]);
            if (distance >= distances[NEAREST - 1]) continue;
            int k = NEAREST - 1;
            for (; k > 0 && distances[k - 1] > distance; k--) {
                distances[k] = distances[k - 1];
                nearest[k] = nearest[k - 1];
            }
            distances[k] = distance;
            nearest[k] = i;
        }
        double sum = 0;
        for (int k = 0; k < NEAREST; k++) sum += Math.atan2(points[nearest[k]], points[nearest[k] + 1]) * Math.exp(-distances[k]);
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < points.length; i++) points[i] = draw();
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        for (var input = new Scanner(System.in); input.hasNextInt(); ) {
            double sum = 0;
            long before = system.getProcessCpuTime();
            for (int shots = input.nextInt(); shots > 0; shots--) sum += aim();
            System.out.println("aimed " + sum + " " + (system.getProcessCpuTime() - before));
        }
    }
}
