package gunheat.robot;

import gunheat.robot.Abi.Op;
import robocode.Rules;
import robocode.robotinterfaces.peer.IJuniorRobotPeer;

/** The peer of a JuniorRobot. */
final class JuniorPeer extends BasicPeer implements IJuniorRobotPeer {
    /** A handler may drive a curve of its own inside another, and then puts these back. */
    private double maxVelocity;
    private double maxTurnRate;

    @Override
    void startRound() {
        super.startRound();
        maxVelocity = Rules.MAX_VELOCITY;
        maxTurnRate = Rules.MAX_TURN_RATE_RADIANS;
    }

    /** Drives along an arc, by turning in proportion to the speed. */
    @Override
    public void turnAndMove(double distance, double radians) {
        if (distance == 0) {
            turnBody(radians);
            return;
        }
        double outerVelocity = maxVelocity;
        double outerTurnRate = maxTurnRate;
        double length = Math.abs(distance);
        // At a speed v, a tank can turn 10 - 0.75 v degrees. The arc asks for v times its degrees a unit.
        double degreesPerUnit = Math.abs(Math.toDegrees(radians)) / length;
        double speed = Math.min(Rules.MAX_VELOCITY, 10 / (degreesPerUnit + 0.75));

        limitVelocity(speed);
        Block.order(Op.SET_AHEAD, distance);
        Block.order(Op.SET_TURN, radians);
        for (int left = turnsToDrive(length, speed) + 1; left > 0; left--) {
            limitTurnRate(getVelocity() * radians / length);
            execute();
        }
        limitVelocity(outerVelocity);
        limitTurnRate(outerTurnRate);
    }

    /** Estimates as Robocode does: each odd speed from 3 on also costs a turn of braking, at 2 less. */
    private static int turnsToDrive(double length, double topSpeed) {
        int turns = 0;
        int covered = 0;
        for (int speed = 1; speed < topSpeed; speed++) {
            boolean brakes = speed >= 3 && speed % 2 == 1;
            covered += brakes ? 2 * speed - 2 : speed;
            if (covered >= length) {
                return turns;
            }
            turns += brakes ? 2 : 1;
        }
        return turns + (int) ((length - covered) / topSpeed + 1);
    }

    private void limitVelocity(double velocity) {
        maxVelocity = velocity;
        Block.order(Op.SET_MAX_VELOCITY, velocity);
    }

    private void limitTurnRate(double radians) {
        maxTurnRate = radians;
        Block.order(Op.SET_MAX_TURN_RATE, radians);
    }
}
