package probe;

import robocode.AdvancedRobot;

/** Never ends its second turn, having used its data folder in the first round only. */
public class Dawdler extends AdvancedRobot {
    public void run() {
        if (getRoundNum() == 0) {
            getDataDirectory();
        }
        execute();
        while (true) {}
    }
}
