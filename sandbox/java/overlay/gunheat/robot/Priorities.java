package gunheat.robot;

import gunheat.robot.Abi.Directive;
import gunheat.robot.Abi.Op;

/** The priorities of events, by the names of their classes. */
final class Priorities {
    private Priorities() {}

    /** These are in the order of their directives, from Directive.STATUS. */
    private static final String[] QUEUED = {
        "Status", "ScannedRobot", "HitRobot", "HitWall", "HitByBullet", "BulletHit", "BulletMissed", "BulletHitBullet",
        "RobotDeath", "Message", "Custom", "SkippedTurn", "Win", "Death", "RoundEnded", "BattleEnded",
    };
    /** The host never queues these, so their priorities are only remembered. */
    private static final String[] UNQUEUED = {
        "Paint", "KeyPressed", "KeyReleased", "KeyTyped", "MouseClicked", "MouseDragged", "MouseEntered",
        "MouseExited", "MouseMoved", "MousePressed", "MouseReleased", "MouseWheelMoved",
    };
    private static final int[] REMEMBERED = {5, 98, 98, 98, 98, 98, 98, 98, 98, 98, 98, 98};

    /** Returns -1 if there is no such event. */
    static int get(String eventClass) {
        int queued = indexOf(eventClass, QUEUED);
        if (queued >= 0) {
            return (int) Block.ask(Op.GET_EVENT_PRIORITY, Directive.STATUS + queued);
        }
        int unqueued = indexOf(eventClass, UNQUEUED);
        return unqueued < 0 ? -1 : REMEMBERED[unqueued];
    }

    static void set(String eventClass, int priority) {
        int queued = indexOf(eventClass, QUEUED);
        int unqueued = indexOf(eventClass, UNQUEUED);
        if (queued >= 0) {
            Block.argument(Directive.STATUS + queued);
            Block.order(Op.SET_EVENT_PRIORITY, priority);
        } else if (unqueued >= 0) {
            REMEMBERED[unqueued] = Math.min(Math.max(priority, 0), 99);
        } else if (eventClass != null) {
            System.out.println("SYSTEM: there is no class of events called " + eventClass);
        }
    }

    /** A class's name may have its package or not. */
    private static int indexOf(String eventClass, String[] types) {
        if (eventClass == null || !eventClass.endsWith("Event")) {
            return -1;
        }
        int start = eventClass.startsWith("robocode.") ? "robocode.".length() : 0;
        String type = eventClass.substring(start, eventClass.length() - "Event".length());
        for (int i = 0; i < types.length; i++) {
            if (types[i].equals(type)) {
                return i;
            }
        }
        return -1;
    }
}
