package probe;

import java.awt.*;
import java.awt.event.KeyEvent;
import robocode.AdvancedRobot;

/** Paints, and drives differently for having painted. */
public class Painter extends AdvancedRobot {
    public void run() {
        getGraphics().setFont(new Font(Font.SERIF, Font.BOLD, 12).deriveFont(9f));
        AWTKeyStroke.getAWTKeyStroke(KeyEvent.VK_D, 0).getKeyCode();
    }

    public void onPaint(Graphics2D shared) {
        setAhead(10);
        Graphics2D g = (Graphics2D) shared.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setStroke(new BasicStroke(2));
        g.setColor(new Color(255, 0, 0, 128));
        g.fillOval(10, 20, 20, 20);
        g.drawArc(0, 0, 100, 100, 45, 90);
        g.setPaint(Color.getHSBColor(2 / 3f, 1, 1));
        g.translate(100, 0);
        g.drawString(KeyEvent.getKeyText(KeyEvent.VK_ENTER), 5, 6);
        g.scale(2, 2);
        g.drawPolygon(new int[] {0, 10, 0}, new int[] {0, 0, 10}, 3);
    }
}
