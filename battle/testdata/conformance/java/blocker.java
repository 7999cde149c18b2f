// Blocking calls inside handlers, a scan that restarts its own handler, and state that outlives a round.
// Robot has no turns in radians, so this one implements the interface and gives its peer to a Robot.
import java.io.PrintStream;
import robocode.*;
import robocode.robotinterfaces.*;
import robocode.robotinterfaces.peer.*;

public class blocker implements IBasicRobot {
    private final Body body = new Body() {};

    public Runnable getRobotRunnable() {
        return body;
    }

    public IBasicEvents getBasicEventListener() {
        return body;
    }

    public void setPeer(IBasicRobotPeer peer) {
        body.setPeer(peer);
        body.ownPeer = peer;
    }

    public void setOut(PrintStream out) {
        body.setOut(out);
    }
}

abstract class Body extends Robot {
    static int wounds;
    IBasicRobotPeer ownPeer;
    int sightings;

    public void run() {
        out.println("round " + getRoundNum() + " of " + getNumRounds() + " as " + getName() + ", wounds " + wounds);
        setAdjustGunForRobotTurn(getRoundNum() == 1);
        turnLeft(wounds % 50);
        while (true) {
            ahead(90 + getOthers());
            ownPeer.turnGun(-2);
            back(getWidth());
            turnRadarRight(10);
            turnRadarLeft(10);
            turnRight(getX() / 20 + getY() / getBattleFieldHeight());
        }
    }

    public void onScannedRobot(ScannedRobotEvent e) {
        sightings++;
        stop();
        fire(e.getEnergy() > 50 ? 2.5 : 1);
        if (sightings % 4 != 0) scan();
        resume();
    }

    public void onHitByBullet(HitByBulletEvent e) {
        // The other languages number a tank's bullets from 1, and Robocode from 2 past a multiple of 10,000.
        wounds += e.getBullet().hashCode() % 10_000;
        stop(true);
        turnRight(e.getBearing() / 4 + e.getPower());
        resume();
    }

    public void onHitWall(HitWallEvent e) {
        ownPeer.turnBody(e.getBearingRadians() + 2.5);
    }

    public void onHitRobot(HitRobotEvent e) {
        if (e.isMyFault()) back(30);
        else doNothing();
    }

    public void onWin(WinEvent e) {
        while (true) turnGunRight(30);
    }

    public void onDeath(DeathEvent e) {
        wounds += 7;
        ahead(1);
        wounds += 1000;
    }

    public void onRoundEnded(RoundEndedEvent e) {
        out.println("round " + e.getRound() + " took " + e.getTurns() + " of " + e.getTotalTurns()
                + ", sightings " + sightings);
    }

    public void onBattleEnded(BattleEndedEvent e) {
        out.println("rank " + e.getResults().getRank() + ", score " + e.getResults().getScore());
    }
}
