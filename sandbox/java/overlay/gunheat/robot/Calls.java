package gunheat.robot;

import robocode.exception.DisabledException;

/** Counts a robot's calls in a turn, which catches a loop that never lets the turn pass. */
final class Calls {
    private Calls() {}

    private static final int LIMIT = 10_000;

    private static int gets;
    private static int sets;
    private static int countedAt;
    /** Robocode disables a robot for this only once in a battle. */
    private static boolean disabled;

    static void reset() {
        gets = 0;
        sets = 0;
        countedAt = Block.time();
    }

    /** Starts counting again if a turn has passed. */
    static void renew() {
        if (countedAt != Block.time()) {
            reset();
        }
    }

    static void get() {
        if (++gets == LIMIT) {
            disable("getters");
        }
    }

    static void set() {
        if (++sets == LIMIT) {
            disable("setters");
        }
    }

    private static void disable(String called) {
        if (!disabled) {
            disabled = true;
            throw new DisabledException(
                    "the robot called " + called + " 10,000 times in one turn: a loop must call execute");
        }
    }
}
