package robocode;

import robocode.exception.RobotException;

class _RobotBasePatch {
    /** The library's own looks for the caller's name on the stack. The error's trace shows it here. */
    static void uninitializedException() {
        throw new RobotException("this robot is not in the battle yet: call its methods from run or a handler, "
                + "and not from a constructor, a field's initialiser or an instance of your own making");
    }
}
