package robocode;

import gunheat.robot.Bullets;

/** A flying bullet catches up when it is read. */
class BulletPatch {
    private double x;
    private double y;
    private String victimName;
    private boolean isActive;
    private int bulletId;

    private void catchUp() {
        if (isActive) {
            Bullets.update((Bullet) (Object) this, bulletId);
        }
    }

    public double getX() {
        catchUp();
        return x;
    }

    public double getY() {
        catchUp();
        return y;
    }

    public String getVictim() {
        catchUp();
        return victimName;
    }

    public boolean isActive() {
        catchUp();
        return isActive;
    }
}
