package gunheat.robot;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Composite;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.util.Map;

/** What a Graphics2D remembers. Of this, the debugger shows only the colour, its transparency and the transform. */
abstract class CanvasState extends Graphics2D implements Cloneable {
    Color color = Color.WHITE;
    Composite composite = AlphaComposite.SrcOver;
    /** It is replaced and never changed, so that a clone can share it. */
    AffineTransform transform = new AffineTransform();
    private Paint paint = color;
    private Color background = Color.BLACK;
    private Stroke stroke = new BasicStroke();
    private Font font = new Font(Font.DIALOG, Font.PLAIN, 11);
    private Shape clip;
    private RenderingHints hints;

    @Override
    public Graphics2D create() {
        try {
            return (Graphics2D) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public void dispose() {}

    @Override
    public Color getColor() {
        return color;
    }

    @Override
    public void setColor(Color newColor) {
        setPaint(newColor);
    }

    @Override
    public Paint getPaint() {
        return paint;
    }

    @Override
    public void setPaint(Paint newPaint) {
        if (newPaint != null) {
            paint = newPaint;
        }
        if (newPaint instanceof Color) {
            color = (Color) newPaint;
        }
    }

    @Override
    public Composite getComposite() {
        return composite;
    }

    @Override
    public void setComposite(Composite newComposite) {
        composite = newComposite;
    }

    @Override
    public Color getBackground() {
        return background;
    }

    @Override
    public void setBackground(Color newBackground) {
        background = newBackground;
    }

    @Override
    public Stroke getStroke() {
        return stroke;
    }

    @Override
    public void setStroke(Stroke newStroke) {
        stroke = newStroke;
    }

    @Override
    public Font getFont() {
        return font;
    }

    @Override
    public void setFont(Font newFont) {
        font = newFont;
    }

    @Override
    public Shape getClip() {
        return clip;
    }

    @Override
    public void setClip(Shape newClip) {
        clip = newClip;
    }

    @Override
    public FontMetrics getFontMetrics(Font measured) {
        return new FontMetrics(measured);
    }

    @Override
    public Rectangle getClipBounds() {
        return clip == null ? null : clip.getBounds();
    }

    @Override
    public void setClip(int x, int y, int width, int height) {
        clip = new Rectangle(x, y, width, height);
    }

    @Override
    public void clipRect(int x, int y, int width, int height) {
        clip(new Rectangle(x, y, width, height));
    }

    @Override
    public void clip(Shape shape) {
        clip = clip == null || shape == null ? shape : clip.getBounds().intersection(shape.getBounds());
    }

    @Override
    public RenderingHints getRenderingHints() {
        RenderingHints copy = new RenderingHints(null);
        if (hints != null) {
            copy.putAll(hints);
        }
        return copy;
    }

    @Override
    public Object getRenderingHint(RenderingHints.Key key) {
        return getRenderingHints().get(key);
    }

    @Override
    public void setRenderingHint(RenderingHints.Key key, Object value) {
        addRenderingHints(new RenderingHints(key, value));
    }

    @Override
    public void setRenderingHints(Map<?, ?> newHints) {
        hints = null;
        addRenderingHints(newHints);
    }

    @Override
    public void addRenderingHints(Map<?, ?> more) {
        hints = getRenderingHints();
        hints.putAll(more);
    }

    @Override
    public AffineTransform getTransform() {
        return new AffineTransform(transform);
    }

    @Override
    public void setTransform(AffineTransform newTransform) {
        transform = new AffineTransform(newTransform);
    }

    @Override
    public void transform(AffineTransform next) {
        transform = getTransform();
        transform.concatenate(next);
    }

    @Override
    public void translate(int x, int y) {
        translate((double) x, (double) y);
    }

    @Override
    public void translate(double x, double y) {
        transform(AffineTransform.getTranslateInstance(x, y));
    }

    @Override
    public void rotate(double radians) {
        transform(AffineTransform.getRotateInstance(radians));
    }

    @Override
    public void rotate(double radians, double x, double y) {
        transform(AffineTransform.getRotateInstance(radians, x, y));
    }

    @Override
    public void scale(double x, double y) {
        transform(AffineTransform.getScaleInstance(x, y));
    }

    @Override
    public void shear(double x, double y) {
        transform(AffineTransform.getShearInstance(x, y));
    }
}
