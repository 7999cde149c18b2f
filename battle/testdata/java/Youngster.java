package probe;

import robocode.JuniorRobot;

/** Starts at 100, 300, facing east. It drives a quarter circle of radius 100, and then into a wall. */
public class Youngster extends JuniorRobot {
    public void run() {
        turnAheadRight(157, 90);
        out.println("a quarter circle ends at " + nearestTen(robotX) + ", " + nearestTen(robotY)
                + ", facing " + heading);
        ahead(1000);
        doNothing(100_000);
    }

    private static long nearestTen(int value) {
        return 10 * Math.round(value / 10.0);
    }

    public void onHitWall() {
        out.println("at the wall with energy " + energy);
    }
}
