import java.awt.geom.Point2D;
import java.util.ArrayList;

/** Makes points, iterators and small arrays as a robot does when it predicts a path. */
public class Temporaries {
    static Point2D.Double kept;
    static double total;

    static Point2D.Double project(Point2D.Double from, double angle, double distance) {
        return new Point2D.Double(from.x + Math.sin(angle) * distance, from.y + Math.cos(angle) * distance);
    }

    static void predict(ArrayList<Point2D.Double> places, boolean keeps) {
        for (int step = 0; step < 500; step++) {
            for (int turn = 0; turn < 20; turn++) {
                for (Point2D.Double place : places) {
                    double[] range = {place.x, project(place, turn, step).distance(place)};
                    total += range[1] - range[0];
                }
                if (keeps) {
                    kept = project(places.get(0), turn, step);
                }
            }
        }
    }

    public static void main(String[] args) {
        ArrayList<Point2D.Double> places = new ArrayList<>();
        places.add(new Point2D.Double(1, 2));
        Runtime runtime = Runtime.getRuntime();
        long before = runtime.freeMemory();
        predict(places, false);
        long between = runtime.freeMemory();
        predict(places, true);
        long after = runtime.freeMemory();
        System.out.println("temporaries took memory: " + (between != before));
        System.out.println("kept points took memory: " + (after != between));
    }
}
