package gunheat.robot;

import gunheat.robot.Abi.Op;
import robocode.robotinterfaces.peer.IStandardRobotPeer;

/** The peer of a Robot. */
class StandardPeer extends BasicPeer implements IStandardRobotPeer {
    @Override
    public void stop(boolean overwrite) {
        Main.block(Op.STOP, overwrite ? 1 : 0);
    }

    @Override
    public void resume() {
        Main.block(Op.RESUME, 0);
    }

    @Override
    public void turnRadar(double radians) {
        Main.block(Op.TURN_RADAR, radians);
    }

    @Override
    public void setAdjustGunForBodyTurn(boolean adjust) {
        Calls.set();
        Block.order(Op.SET_ADJUST_GUN_FOR_BODY, adjust);
    }

    @Override
    public void setAdjustRadarForGunTurn(boolean adjust) {
        Calls.set();
        Block.order(Op.SET_ADJUST_RADAR_FOR_GUN, adjust);
    }

    @Override
    public void setAdjustRadarForBodyTurn(boolean adjust) {
        Calls.set();
        Block.order(Op.SET_ADJUST_RADAR_FOR_BODY, adjust);
    }
}
