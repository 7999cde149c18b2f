package probe;

import robocode.AdvancedRobot;
import robocode.Bullet;
import robocode.BulletHitEvent;

/** Fires east at a tank that is driving west, and compares the two accounts of where the bullet ended. */
public final class Pointblank extends AdvancedRobot {
    private Bullet fired;

    public void run() {
        while (getGunHeat() > 0) {
            execute();
        }
        fired = fireBullet(3);
    }

    public void onBulletHit(BulletHitEvent e) {
        out.println("the fired bullet is " + Math.round(e.getBullet().getX() - fired.getX()) + " behind the event's");
    }
}
