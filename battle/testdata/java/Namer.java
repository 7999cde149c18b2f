package probe;

import robocode.Robot;
import robocode.ScannedRobotEvent;

/** Takes its opponent's name apart, as many of the RoboRumble's robots do. */
public class Namer extends Robot {
    @Override
    public void run() {
        scan();
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent e) {
        if (getTime() == 1) {
            out.println(e.getName().substring(e.getName().indexOf('.') + 1, e.getName().indexOf(' ')));
        }
    }
}
