package gunheat.robot;

import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;
import gunheat.runtime.Memory;
import java.util.ArrayList;
import robocode.Condition;

/** The robot's conditions. The host knows each by its address, so each is kept alive while the host may name it. */
final class Conditions {
    private Conditions() {}

    /** An event can wait in the queue for fewer turns than this. */
    private static final int TURNS_QUEUED = 3;

    private static ArrayList<Condition> added;
    /** These were removed, or waited for, since agedAt and in the period before that. */
    private static ArrayList<Condition> recent;
    private static ArrayList<Condition> older;
    private static int agedAt;
    /** The host goes on testing the latest waitFor's condition if an error ends the wait. */
    private static Condition awaited;

    /** With fewer conditions than this, asking for a list costs more than it spares. */
    private static final int MIN_LISTED = 4;
    /** The addresses of the conditions that the host would have tested next. */
    private static final int[] UNTESTED = new int[64];
    /** The host has yet to hear of so many tests that were false. */
    private static int skipped;

    static void startRound() {
        added = new ArrayList<>();
        recent = new ArrayList<>();
        older = null;
        agedAt = 0;
        awaited = null;
    }

    static void add(Condition condition) {
        int priority = condition.getPriority();
        Block.argument(Memory.addressOf(condition));
        Block.order(Op.ADD_CONDITION, priority);
        added.add(condition);
    }

    /** Removes the first condition that equals the given one. */
    static void remove(Condition condition) {
        int index = added.indexOf(condition);
        if (index >= 0) {
            Condition removed = added.remove(index);
            Block.order(Op.REMOVE_CONDITION, Memory.addressOf(removed));
            retire(removed);
        }
    }

    static void waitFor(Condition condition) {
        awaited = condition;
        try {
            Main.block(Op.WAIT_FOR, Memory.addressOf(condition));
        } finally {
            // This use also keeps it alive while a handler waits for another.
            retire(condition);
        }
    }

    private static void retire(Condition condition) {
        if (Block.time() >= agedAt + TURNS_QUEUED) {
            older = recent;
            recent = new ArrayList<>();
            agedAt = Block.time();
        }
        recent.add(condition);
    }

    /** Returns the condition of the test or the event that the host has written. */
    static Condition current() {
        return (Condition) Memory.objectAt(Block.getInt(Slot.EVENT_CONDITION));
    }

    /** Tests the host's condition, and goes on to the next ones for as long as there is nothing to tell the host. */
    static boolean test() {
        Condition condition = current();
        int count = 0;
        if (added.size() >= MIN_LISTED) {
            count = Block.listUntested(Memory.elementsOf(UNTESTED), 4 * UNTESTED.length);
        }
        for (int next = 0; !condition.test(); next++) {
            if (next == count || Block.hasOrders()) {
                return false;
            }
            condition = (Condition) Memory.objectAt(UNTESTED[next]);
            skipped++;
        }
        // Its priority is a public field, which may have changed since it was added.
        Block.order(Op.SET_TEST_PRIORITY, condition.getPriority());
        return true;
    }

    /** Comes before every exchange, so that the host knows which test a request or an exception belongs to. */
    static void reportSkipped() {
        if (skipped > 0) {
            Block.skipTests(skipped);
            skipped = 0;
        }
    }
}
