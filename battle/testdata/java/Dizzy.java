package probe;

import robocode.AdvancedRobot;

/** Turns its body by 10 degrees at a time, after giving its gun or its radar a turn that is not a number. */
public final class Dizzy extends AdvancedRobot {
    public void run() {
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        setTurnGunRight(Double.NaN);
        turnAndReport();
        turnAndReport();
        setTurnGunRight(0);
        turnAndReport();
        setTurnRadarRight(Double.NaN);
        setTurnGunRight(15);
        turnAndReport();
    }

    private void turnAndReport() {
        setTurnRight(10);
        execute();
        out.println("gun " + Math.round(getGunHeading()) + " with " + getGunTurnRemaining() + " left, radar "
                + Math.round(getRadarHeading()) + " with " + getRadarTurnRemaining() + " left, "
                + isAdjustGunForRobotTurn());
    }
}
