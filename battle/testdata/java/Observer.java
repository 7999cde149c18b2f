package probe;

import robocode.*;
import robocode.exception.EventInterruptedException;

/** Starts with its gun on a duck, and reports what the API shows it. */
public class Observer extends AdvancedRobot {
    private static final int CONDITIONS = 200;

    private static Bullet lastShot;
    private String scanned;
    private Bullet hit;
    private String victim;
    private int raised;
    private String firstRaised;
    private boolean interruptMe;

    public void run() {
        if (getRoundNum() == 0) {
            priorities();
            conditions();
            bullets();
            interruptMe = true;
            scan();
        } else {
            out.println("the last shot of the round before ended on " + lastShot.getVictim());
        }
        try {
            while (true) {
                // Only the shot that kills is left in lastShot, and nothing reads it in this round.
                if (getOthers() > 0 && getTime() % 50 == 0) {
                    Bullet shot = setFireBullet(3);
                    lastShot = shot == null ? lastShot : shot;
                }
                try {
                    execute();
                } catch (Exception missed) {
                    out.println("the end of a round is no Exception");
                }
            }
        } catch (Error end) {
            out.println(end);
            throw end;
        }
    }

    private void priorities() {
        String before = getEventPriority("ScannedRobotEvent") + " " + getEventPriority("robocode.WinEvent") + " "
                + getEventPriority("PaintEvent") + " " + getEventPriority("KeyTypedEvent") + " "
                + getEventPriority("Nonsense");
        setEventPriority("robocode.ScannedRobotEvent", 42);
        out.println(getName() + " has the priorities " + before + ", and then "
                + getEventPriority("ScannedRobotEvent"));
    }

    private void conditions() {
        for (int i = 1; i <= CONDITIONS; i++) {
            Condition once = new Condition(i == CONDITIONS ? "last" : "earlier") {
                public boolean test() {
                    removeCustomEvent(this);
                    return true;
                }
            };
            addCustomEvent(once);
            if (i == CONDITIONS) {
                once.setPriority(90);
            }
        }
        execute();
        execute();
        out.println(CONDITIONS + " conditions raised " + raised + " events, and the "
                + firstRaised + " added came first");
    }

    private void bullets() {
        while (getGunHeat() > 0) {
            scan();
        }
        Bullet bullet = fireBullet(3);
        double x = bullet.getX();
        execute();
        long step = Math.round(bullet.getX() - x);
        while (bullet.isActive()) {
            execute();
        }
        out.println("the bullet flew " + step + " a turn, and ended on " + bullet.getVictim());
        if (bullet.equals(hit) && victim == scanned) {
            out.println("the event's bullet equals it, and its name is the scan's own");
        }
    }

    public void onCustomEvent(CustomEvent e) {
        if (raised++ == 0) {
            firstRaised = e.getCondition().getName();
        }
    }

    public void onBulletHit(BulletHitEvent e) {
        hit = e.getBullet();
        victim = e.getName();
    }

    public void onScannedRobot(ScannedRobotEvent e) {
        scanned = e.getName();
        if (interruptMe) {
            interruptMe = false;
            try {
                scan();
            } catch (EventInterruptedException interrupt) {
                out.println(interrupt + " at priority " + interrupt.getPriority());
                throw interrupt;
            }
        }
    }

    public void onBattleEnded(BattleEndedEvent e) {
        BattleResults results = e.getResults();
        out.println(results.getTeamLeaderName() + ": rank " + results.getRank() + ", firsts " + results.getFirsts()
                + ", survival " + results.getSurvival() + ", bullet damage " + results.getBulletDamage()
                + ", score " + results.getScore());
    }
}
