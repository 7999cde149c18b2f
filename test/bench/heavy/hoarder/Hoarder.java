import gunheat.Params;
import robocode.Robot;

/** Keeps some megabytes of small arrays, and replaces a hundredth of them on every tick. */
public class Hoarder extends Robot {
    static final int ROW_BYTES = 100;
    static final double[][] rows = new double[(int) (Params.param("megabytes", 1) * 1e6 / ROW_BYTES)][];
    static int next;

    @Override public void run() {
        while (true) {
            for (int i = 0; i < rows.length / 100; i++) {
                rows[next] = new double[10];
                next = (next + 1) % rows.length;
            }
            doNothing();
        }
    }
}
