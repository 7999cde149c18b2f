package gunheat.robot;

import gunheat.robot.Abi.Directive;
import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import robocode.MessageEvent;
import robocode.robotinterfaces.peer.ITeamRobotPeer;

/** The peer of a TeamRobot. */
final class TeamPeer extends AdvancedPeer implements ITeamRobotPeer {
    private int[] teammates;
    /** The teammates' seats, and then the robot's own. */
    private int[] members;

    /** The host answers a team's questions only once the robot has said what kind it is. */
    @Override
    void startRound() {
        super.startRound();
        int[] seats = new int[Block.getInt(Slot.SEATS)];
        int count = 0;
        while (Block.ask(Op.GET_TEAMMATE, count) >= 0) {
            seats[count++] = Block.getInt(Slot.ANSWER);
        }
        teammates = Arrays.copyOf(seats, count);
        members = Arrays.copyOf(seats, count + 1);
        members[count] = Block.getInt(Slot.SEAT);
    }

    @Override
    public String[] getTeammates() {
        Calls.get();
        if (teammates.length == 0) {
            return null;
        }
        String[] names = new String[teammates.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = Names.of(teammates[i]);
        }
        return names;
    }

    @Override
    public boolean isTeammate(String name) {
        Calls.get();
        for (int seat : members) {
            if (Names.of(seat).equals(name)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void broadcastMessage(Serializable message) throws IOException {
        sendMessage(null, message);
    }

    @Override
    public void sendMessage(String name, Serializable message) throws IOException {
        Calls.set();
        Messages.send(message, name == null ? teammates : namedWith(name));
    }

    /** A message goes to every member whose name begins with its address, even the sender. */
    private int[] namedWith(String prefix) {
        int[] seats = new int[members.length];
        int count = 0;
        for (int seat : members) {
            if (Names.of(seat).startsWith(prefix)) {
                seats[count++] = seat;
            }
        }
        return Arrays.copyOf(seats, count);
    }

    @Override
    public List<MessageEvent> getMessageEvents() {
        Calls.get();
        return Events.queuedWithMessages(Directive.MESSAGE);
    }
}
