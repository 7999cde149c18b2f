package gunheat.robot;

import gunheat.robot.Abi.BulletField;
import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;
import gunheat.robot.Abi.TankField;
import java.util.Arrays;
import robocode.Bullet;
import robocode.HiddenHelpers;

/**
 * Keeps the bullets that fire has returned up to date. Robocode moves each on every turn. Here a
 * bullet asks the host when it is read, so a robot that never looks pays nothing.
 */
public final class Bullets {
    private Bullets() {}

    /** These hold this round's shots by the host's ids, and the turn on which each was last updated. */
    private static Bullet[] fired = new Bullet[0];
    private static int[] updatedAt = new int[0];
    /** A bullet's id in Robocode is this plus the host's id. */
    private static int firstId;

    /** Leaves the last round's bullets as they ended, since robots keep them in static fields. */
    static void startRound() {
        for (int id = 0; id < fired.length; id++) {
            if (fired[id] != null) {
                trace(id);
                fired[id] = null;
            }
        }
        firstId = firstIdOf(Block.getInt(Slot.SEAT));
    }

    /** Robocode numbers bullets apart for each robot and round, and compares them by number. */
    private static int firstIdOf(int seat) {
        return 1 + 10_000 * seat + 1_000_000 * Block.getInt(Slot.TANK + TankField.ROUND);
    }

    /** Makes a bullet from the record at a slot. */
    static Bullet read(int record) {
        int owner = Block.getInt(record + BulletField.OWNER);
        return new Bullet(
                Block.get(record + BulletField.HEADING),
                Block.get(record + BulletField.X),
                Block.get(record + BulletField.Y),
                Block.get(record + BulletField.POWER),
                Names.of(owner),
                Names.at(record + BulletField.VICTIM),
                Block.isSet(record + BulletField.ACTIVE),
                firstIdOf(owner) + Block.getInt(record + BulletField.ID));
    }

    /** Returns the shot that the host has just answered with, or null if it refused. */
    static Bullet answered() {
        if (!Block.isSet(Slot.ANSWER)) {
            return null;
        }
        int id = Block.getInt(Slot.ANSWER_BULLET + BulletField.ID);
        if (id >= fired.length) {
            fired = Arrays.copyOf(fired, 2 * id + 30);
            updatedAt = Arrays.copyOf(updatedAt, fired.length);
        }
        fired[id] = read(Slot.ANSWER_BULLET);
        updatedAt[id] = -1;
        return fired[id];
    }

    /** Updates a bullet if it is one that fire returned in this round. */
    public static void update(Bullet bullet, int bulletId) {
        int id = bulletId - firstId;
        if (id >= 0 && id < fired.length && fired[id] == bullet && updatedAt[id] != Block.time()) {
            updatedAt[id] = Block.time();
            trace(id);
        }
    }

    private static void trace(int id) {
        if (Block.ask(Op.TRACE_BULLET, id) != 0) {
            HiddenHelpers.bullets().update(
                    fired[id],
                    Block.get(Slot.ANSWER_BULLET + BulletField.X),
                    Block.get(Slot.ANSWER_BULLET + BulletField.Y),
                    Names.at(Slot.ANSWER_BULLET + BulletField.VICTIM),
                    Block.isSet(Slot.ANSWER_BULLET + BulletField.ACTIVE));
        }
    }
}
