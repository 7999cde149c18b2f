package gunheat.robot;

import gunheat.robot.Abi.Directive;
import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.TankField;
import gunheat.runtime.DataFolder;
import java.io.File;
import java.util.List;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.Condition;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;

/** The peer of an AdvancedRobot. */
class AdvancedPeer extends StandardPeer implements IAdvancedRobotPeer {
    @Override
    void startRound() {
        super.startRound();
        Conditions.startRound();
    }

    private static void set(int op, double value) {
        Calls.set();
        Block.order(op, value);
    }

    @Override
    public boolean isAdjustGunForBodyTurn() {
        return setting(TankField.GUN_ADJUSTS_FOR_BODY) != 0;
    }

    @Override
    public boolean isAdjustRadarForGunTurn() {
        return setting(TankField.RADAR_ADJUSTS_FOR_GUN) != 0;
    }

    @Override
    public boolean isAdjustRadarForBodyTurn() {
        return setting(TankField.RADAR_ADJUSTS_FOR_BODY) != 0;
    }

    @Override
    public void setStop(boolean overwrite) {
        set(Op.SET_STOP, overwrite ? 1 : 0);
    }

    @Override
    public void setResume() {
        set(Op.SET_RESUME, 0);
    }

    @Override
    public void setMove(double distance) {
        set(Op.SET_AHEAD, distance);
    }

    @Override
    public void setTurnBody(double radians) {
        set(Op.SET_TURN, radians);
    }

    @Override
    public void setTurnGun(double radians) {
        set(Op.SET_TURN_GUN, radians);
    }

    @Override
    public void setTurnRadar(double radians) {
        set(Op.SET_TURN_RADAR, radians);
    }

    @Override
    public void setMaxTurnRate(double radians) {
        set(Op.SET_MAX_TURN_RATE, radians);
    }

    @Override
    public void setMaxVelocity(double velocity) {
        set(Op.SET_MAX_VELOCITY, velocity);
    }

    @Override
    public void setInterruptible(boolean interruptible) {
        set(Op.SET_INTERRUPTIBLE, interruptible ? 1 : 0);
    }

    @Override
    public void clearAllEvents() {
        set(Op.CLEAR_EVENTS, 0);
    }

    @Override
    public void waitFor(Condition condition) {
        Conditions.waitFor(condition);
    }

    @Override
    public void setEventPriority(String eventClass, int priority) {
        Calls.set();
        Priorities.set(eventClass, priority);
    }

    @Override
    public int getEventPriority(String eventClass) {
        Calls.get();
        return Priorities.get(eventClass);
    }

    @Override
    public void addCustomEvent(Condition condition) {
        Calls.set();
        Conditions.add(condition);
    }

    @Override
    public void removeCustomEvent(Condition condition) {
        Calls.set();
        Conditions.remove(condition);
    }

    @Override
    public List<Event> getAllEvents() {
        Calls.get();
        return Events.queuedWithMessages(Events.ANY_TYPE);
    }

    @Override
    public List<BulletHitBulletEvent> getBulletHitBulletEvents() {
        Calls.get();
        return Events.queued(Directive.BULLET_HIT_BULLET);
    }

    @Override
    public List<BulletHitEvent> getBulletHitEvents() {
        Calls.get();
        return Events.queued(Directive.BULLET_HIT);
    }

    @Override
    public List<BulletMissedEvent> getBulletMissedEvents() {
        Calls.get();
        return Events.queued(Directive.BULLET_MISSED);
    }

    @Override
    public List<HitByBulletEvent> getHitByBulletEvents() {
        Calls.get();
        return Events.queued(Directive.HIT_BY_BULLET);
    }

    @Override
    public List<HitRobotEvent> getHitRobotEvents() {
        Calls.get();
        return Events.queued(Directive.HIT_ROBOT);
    }

    @Override
    public List<HitWallEvent> getHitWallEvents() {
        Calls.get();
        return Events.queued(Directive.HIT_WALL);
    }

    @Override
    public List<RobotDeathEvent> getRobotDeathEvents() {
        Calls.get();
        return Events.queued(Directive.ROBOT_DEATH);
    }

    @Override
    public List<ScannedRobotEvent> getScannedRobotEvents() {
        Calls.get();
        return Events.queued(Directive.SCANNED_ROBOT);
    }

    @Override
    public List<StatusEvent> getStatusEvents() {
        Calls.get();
        return Events.queued(Directive.STATUS);
    }

    @Override
    public File getDataDirectory() {
        Calls.get();
        Block.order(Op.USE_FILES, 0);
        return DataFolder.directory();
    }

    @Override
    public File getDataFile(String name) {
        Calls.get();
        Block.order(Op.USE_FILES, 0);
        return Uploads.dataFile(name);
    }

    @Override
    public long getDataQuotaAvailable() {
        Calls.get();
        return DataFolder.quotaAvailable();
    }
}
