package robocode;

import net.sf.robocode.security.IHiddenBulletHelper;
import net.sf.robocode.security.IHiddenEventHelper;
import net.sf.robocode.security.IHiddenStatusHelper;

/** The API's own ways into its private parts. Robocode gets them by reflection, and we from inside the package. */
public final class HiddenHelpers {
    private HiddenHelpers() {}

    private static final IHiddenEventHelper EVENTS = Event.createHiddenHelper();
    private static final IHiddenBulletHelper BULLETS = Bullet.createHiddenHelper();
    private static final IHiddenStatusHelper STATUSES = (IHiddenStatusHelper) RobotStatus.createHiddenSerializer();

    public static IHiddenEventHelper events() {
        return EVENTS;
    }

    public static IHiddenBulletHelper bullets() {
        return BULLETS;
    }

    public static IHiddenStatusHelper statuses() {
        return STATUSES;
    }
}
