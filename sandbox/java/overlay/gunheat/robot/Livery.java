package gunheat.robot;

import gunheat.robot.Abi.Op;
import java.awt.Color;

/** The tank's colours. Robots set them on every turn, so only a change goes to the host. */
final class Livery {
    private Livery() {}

    static final int BODY = 0;
    static final int GUN = 1;
    static final int RADAR = 2;
    static final int BULLET = 3;
    static final int SCAN = 4;

    private static final int UNCHANGED = -1;
    private static final int[] ROBOCODE_DEFAULTS = {0x29298C, 0x29298C, 0x29298C, 0xFFFFFF, 0x0000FF};
    private static final int[] CURRENT = {UNCHANGED, UNCHANGED, UNCHANGED, UNCHANGED, UNCHANGED};

    /** No colour takes a part back to a default, and so leaves one that was never set. */
    static void set(int part, Color color) {
        if (color == null && CURRENT[part] == UNCHANGED) {
            return;
        }
        int rgb = color == null ? ROBOCODE_DEFAULTS[part] : color.getRGB() & 0xFFFFFF;
        if (rgb != CURRENT[part]) {
            CURRENT[part] = rgb;
            for (int each = BODY; each <= SCAN; each++) {
                Block.order(each == SCAN ? Op.SET_COLORS : Op.ARG, CURRENT[each]);
            }
        }
    }
}
