// Set-calls, interrupts, priorities, conditions, the event queue, helpers, painting and a data file.
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.*;
import java.io.*;
import java.util.function.BooleanSupplier;
import robocode.*;
import robocode.util.Utils;

public class juggler extends AdvancedRobot {
    int way = 1;
    Bullet lastShot;

    static Condition condition(String name, BooleanSupplier test) {
        return new Condition(name, 60) {
            public boolean test() {
                return test.getAsBoolean();
            }
        };
    }

    double readStride() {
        try (BufferedReader file = new BufferedReader(new FileReader(getDataFile("stride.txt")))) {
            return Double.parseDouble(file.readLine());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public void run() {
        double stride = readStride();
        setColors(new Color(0x102030), new Color(0x405060), new Color(0x708090));
        setBulletColor(new Color(0xffee00));
        setEventPriority("HitWallEvent", getEventPriority("HitWallEvent") + 40);
        setAdjustRadarForGunTurn(true);
        addCustomEvent(condition("timer", () -> getTime() % 37 == 0));
        while (true) {
            setMaxVelocity(isAdjustRadarForRobotTurn() ? Rules.MAX_VELOCITY - 1 : 1);
            setMaxTurnRate(Rules.getTurnRate(getVelocity()) - 1);
            setTurnRadarLeft(Double.POSITIVE_INFINITY);
            setBack(way * 40 * stride);
            setTurnLeftRadians(0.8);
            waitFor(new TurnCompleteCondition(this));
            setStop();
            execute();
            setResume();
            waitFor(condition("near", () -> Math.abs(getDistanceRemaining()) < 20));
        }
    }

    public void onStatus(StatusEvent e) {
        if (e.getTime() % 100 == 0) setDebugProperty("energy", "" + (int) e.getStatus().getEnergy());
    }

    public void onCustomEvent(CustomEvent e) {
        out.println(e.getCondition().getName() + " at " + e.getTime() + ": " + getAllEvents().size() + " queued, "
                + getScannedRobotEvents().size() + " scans");
        if (e.getTime() > 300) removeCustomEvent(e.getCondition());
        if (e.getTime() % 2 == 0) clearAllEvents();
        if (lastShot != null && lastShot.isActive()) setTurnRight(lastShot.getX() / 100 + lastShot.getVelocity());
    }

    public void onScannedRobot(ScannedRobotEvent e) {
        setInterruptible(true);
        double direction = Utils.normalAbsoluteAngle(getHeadingRadians() + e.getBearingRadians());
        setTurnRadarRightRadians(2 * Utils.normalRelativeAngle(direction - getRadarHeadingRadians()));
        double gunTurn = Utils.normalRelativeAngleDegrees(getHeading() + e.getBearing() - getGunHeading());
        setTurnGunRight(gunTurn + e.getVelocity() / 4);
        Bullet shot = setFireBullet(Rules.getBulletSpeed(e.getDistance() / 200) / 8);
        if (shot != null) lastShot = shot;
        if (Utils.isNear(getGunHeat(), Rules.getGunHeat(shot != null ? shot.getPower() : 0))) setTurnLeft(3);
        execute();
        execute();
        setTurnRadarRight(Utils.normalNearAbsoluteAngleDegrees(-89.999999));
    }

    public void onHitWall(HitWallEvent e) {
        way = -way;
        ahead(way * (10 + Rules.getWallHitDamage(-8)));
    }

    public void onBulletHit(BulletHitEvent e) {
        double power = e.getBullet().getPower();
        double gain = Rules.getBulletDamage(power) + Rules.getBulletHitBonus(power);
        out.println("hit " + e.getName() + " (" + e.getBullet().getVictim() + ") for " + (int) gain);
    }

    public void onBulletMissed(BulletMissedEvent e) {
        double angles = Utils.normalNearAbsoluteAngle(-e.getBullet().getHeadingRadians()) + Rules.getTurnRateRadians(2);
        setTurnGunLeft(angles + Utils.normalAbsoluteAngleDegrees(-e.getBullet().getHeading()) / 100);
    }

    public void onBulletHitBullet(BulletHitBulletEvent e) {
        out.println("bullet " + (e.getBullet().hashCode() % 10_000 - 1) + " met one of " + e.getHitBullet().getName());
    }

    public void onPaint(Graphics2D g) {
        if (getTime() % 50 != 0) return;
        g.setColor(Color.GREEN);
        g.draw(new Line2D.Double(0, 0, getX(), getY()));
        g.fill(new Ellipse2D.Double(getX() - 5, getY() - 5, 10, 10));
        g.drawRect(1, 2, 3, 4);
        g.draw(new Arc2D.Double(getX() - 50, getY() - 50, 100, 100, getHeading() - 90, 30, Arc2D.OPEN));
        g.drawString("Zoë 戦車", 10, 20);
    }
}
