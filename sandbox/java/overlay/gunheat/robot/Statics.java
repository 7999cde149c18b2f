package gunheat.robot;

import net.sf.robocode.peer.IRobotStatics;

/** What Robocode's events ask about a robot before they call its listeners. */
final class Statics implements IRobotStatics {
    static final Statics INSTANCE = new Statics();

    /** No key or mouse reaches a battle. */
    @Override
    public boolean isInteractiveRobot() {
        return false;
    }

    @Override
    public boolean isPaintRobot() {
        return Traits.PAINTS;
    }

    @Override
    public boolean isAdvancedRobot() {
        return Traits.ADVANCED;
    }

    @Override
    public boolean isTeamRobot() {
        return Traits.TEAM;
    }
}
