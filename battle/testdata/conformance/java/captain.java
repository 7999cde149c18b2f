// A team's leader, which tells its teammates where to turn.
import java.io.*;
import robocode.*;

public class captain extends TeamRobot {
    public void run() {
        for (String name : getTeammates()) out.println("with " + name);
        setTurnRadarRight(Double.POSITIVE_INFINITY);
        while (true) {
            ahead(60);
            turnRight(50);
        }
    }

    public void onScannedRobot(ScannedRobotEvent e) {
        try {
            if (isTeammate(e.getName())) sendMessage(e.getName(), "fire ☄");
            else broadcastMessage("" + (int) e.getBearing());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public void onMessageReceived(MessageEvent e) {
        out.println(e.getSender() + " says " + e.getMessage());
        setFire(1);
    }

    public void onRobotDeath(RobotDeathEvent e) {
        out.println(e.getName() + " died, " + getOthers() + " left");
    }
}
