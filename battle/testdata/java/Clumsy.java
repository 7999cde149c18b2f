package probe;

import java.util.ArrayList;
import java.util.List;
import robocode.*;

/** Starts with its radar on a duck, and fails in another way in each round. */
public final class Clumsy extends AdvancedRobot {
    private static int made;

    public Clumsy() {
        if (++made == 8) {
            getY(); // in a constructor
        }
    }

    public void run() {
        switch (getRoundNum()) {
            case 1:
                throw new IllegalStateException("from run");
            case 3:
                try {
                    scan();
                } catch (AssertionError error) {
                    double x = getX();
                    ahead(20);
                    out.println("caught " + error.getMessage() + ", and drove " + Math.round(getX() - x));
                }
                return;
            case 4:
                waitFor(new Condition() {
                    public boolean test() {
                        execute(); // in a test
                        return true;
                    }
                });
                return;
            case 5:
                while (getX() > 0) {}
                return;
            case 6:
                List<long[]> hoard = new ArrayList<>();
                while (true) {
                    hoard.add(new long[1 << 20]);
                }
            default:
                scan();
        }
    }

    public void onScannedRobot(ScannedRobotEvent e) {
        if (getTime() == 1 && 1 / getRoundNum() == 0) {
            throw new AssertionError("from a handler");
        }
    }
}
