import java.util.Arrays;

/** The twin of neighbours.c. */
public class Neighbours {
    static final int POINTS = 4096, DIMENSIONS = 6, NEAREST = 16;
    static final double[] points = new double[POINTS * DIMENSIONS];
    static int state = 1;

    static double draw() {
        state = state * 1664525 + 1013904223;
        return Integer.toUnsignedLong(state) / 4294967296.0;
    }

    static void learn() {
        for (int i = 0; i < points.length; i++) points[i] = draw();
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
}
