package gunheat.robot;

import gunheat.robot.Abi.Op;
import gunheat.robot.Abi.Slot;
import java.awt.AlphaComposite;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RectangularShape;

/** Turns Java's shapes into the debugger's. One that the debugger lacks is drawn as the lines of its outline. */
final class Pen {
    private Pen() {}

    /** A curve's lines stray from it by at most this much. */
    private static final double FLATNESS = 0.5;
    private static final int EAST_AS_HEADING = 90;

    private static long currentInk = -1;

    /** Takes up the canvas's colour, and reports whether the battle has painting at all. */
    private static boolean begin(CanvasState canvas) {
        if (!Block.isSet(Slot.PAINTING)) {
            return false;
        }
        float opacity = canvas.composite instanceof AlphaComposite ? ((AlphaComposite) canvas.composite).getAlpha() : 1;
        long transparency = 255 - Math.round(opacity * canvas.color.getAlpha());
        long ink = transparency << 24 | canvas.color.getRGB() & 0xFFFFFF;
        if (ink != currentInk) {
            currentInk = ink;
            Block.order(Op.SET_PEN, ink);
        }
        return true;
    }

    static void write(CanvasState canvas, String text, double x, double y) {
        if (begin(canvas)) {
            double[] at = {x, y};
            canvas.transform.transform(at, 0, at, 0, 1);
            Block.putText(text);
            Block.argument(at[0]);
            Block.ask(Op.DRAW_TEXT, at[1]);
        }
    }

    static void draw(CanvasState canvas, Shape shape, boolean filled) {
        if (!begin(canvas)) {
            return;
        }
        AffineTransform transform = canvas.transform;
        boolean onlyMoved = transform.getType() <= AffineTransform.TYPE_TRANSLATION;
        boolean framed = onlyMoved && shape instanceof RectangularShape;
        if (!framed || !drawWhole((RectangularShape) shape, transform, filled)) {
            drawOutline(shape.getPathIterator(transform, FLATNESS));
        }
    }

    /** Reports whether the debugger has such a shape. */
    private static boolean drawWhole(RectangularShape shape, AffineTransform moved, boolean filled) {
        double left = shape.getX() + moved.getTranslateX();
        double bottom = shape.getY() + moved.getTranslateY();
        double radius = shape.getWidth() / 2;
        // A frame made from a centre and a corner is square only to within rounding.
        boolean round = Math.abs(shape.getWidth() - shape.getHeight()) < FLATNESS;
        Arc2D arc = shape instanceof Arc2D ? (Arc2D) shape : null;
        if (shape.getWidth() < 0 || shape.getHeight() < 0) {
            return true;
        } else if (shape instanceof Rectangle2D) {
            request(Op.DRAW_RECT, filled, left, bottom, shape.getWidth(), shape.getHeight());
        } else if (round && shape instanceof Ellipse2D) {
            request(Op.DRAW_CIRCLE, filled, left + radius, bottom + radius, radius);
        } else if (round && arc != null && arc.getArcType() == (filled ? Arc2D.PIE : Arc2D.OPEN)) {
            double start = arc.getAngleStart() + EAST_AS_HEADING;
            request(Op.DRAW_ARC, filled, left + radius, bottom + radius, radius, start, arc.getAngleExtent());
        } else {
            return false;
        }
        return true;
    }

    private static void request(int op, boolean filled, double... numbers) {
        for (double number : numbers) {
            Block.argument(number);
        }
        Block.order(op, filled);
    }

    private static void drawOutline(PathIterator path) {
        double[] start = new double[6];
        double[] to = new double[6];
        for (; !path.isDone(); path.next()) {
            double fromX = to[0];
            double fromY = to[1];
            int segment = path.currentSegment(to);
            if (segment == PathIterator.SEG_MOVETO) {
                System.arraycopy(to, 0, start, 0, 2);
                continue;
            }
            if (segment == PathIterator.SEG_CLOSE) {
                System.arraycopy(start, 0, to, 0, 2);
            }
            Block.argument(fromX);
            Block.argument(fromY);
            Block.argument(to[0]);
            Block.order(Op.DRAW_LINE, to[1]);
        }
    }
}
