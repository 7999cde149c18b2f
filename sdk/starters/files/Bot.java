import robocode.HitWallEvent;
import robocode.Robot;
import robocode.ScannedRobotEvent;

public class Bot extends Robot {
    // Starts afresh each round. A call returns when its move ends.
    @Override
    public void run() {
        while (true) {
            ahead(150);
            turnGunRight(360); // the radar turns with it
            turnRight(70);
        }
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent e) {
        // More power hurts more, but costs more and flies slower.
        fire(e.getDistance() < 200 ? 3 : 1);
    }

    @Override
    public void onHitWall(HitWallEvent e) {
        turnRight(e.getBearing() > 0 ? -90 : 90);
    }
}
