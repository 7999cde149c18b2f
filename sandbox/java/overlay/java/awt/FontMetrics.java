package java.awt;

import java.awt.geom.Rectangle2D;

/** Measures text as if every character were three fifths as wide as the font's size. */
public class FontMetrics {
    protected Font font;

    public FontMetrics(Font font) {
        this.font = font;
    }

    public Font getFont() {
        return font;
    }

    public int getAscent() {
        return font.getSize();
    }

    public int getDescent() {
        return font.getSize() / 4;
    }

    public int getMaxAscent() {
        return getAscent();
    }

    public int getMaxDescent() {
        return getDescent();
    }

    public int getLeading() {
        return 0;
    }

    public int getHeight() {
        return getAscent() + getDescent();
    }

    public int charWidth(char character) {
        return Math.round(0.6f * font.getSize());
    }

    public int stringWidth(String text) {
        return text.length() * charWidth(' ');
    }

    public Rectangle2D getStringBounds(String text, Graphics graphics) {
        return new Rectangle2D.Float(0, -getAscent(), stringWidth(text), getHeight());
    }
}
