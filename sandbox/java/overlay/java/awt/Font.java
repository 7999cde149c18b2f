package java.awt;

import java.awt.geom.AffineTransform;
import java.io.Serializable;

/** A font is only described. The debugger writes all text in its own. */
public class Font implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final String DIALOG = "Dialog";
    public static final String DIALOG_INPUT = "DialogInput";
    public static final String SANS_SERIF = "SansSerif";
    public static final String SERIF = "Serif";
    public static final String MONOSPACED = "Monospaced";
    public static final int PLAIN = 0;
    public static final int BOLD = 1;
    public static final int ITALIC = 2;

    protected String name;
    protected int style;
    protected int size;
    protected float pointSize;

    public Font(String name, int style, int size) {
        this(name, style, (float) size);
    }

    private Font(String name, int style, float points) {
        this.name = name == null ? "Default" : name;
        this.style = style;
        size = Math.round(points);
        pointSize = points;
    }

    public Font deriveFont(int newStyle, float points) {
        return new Font(name, newStyle, points);
    }

    public Font deriveFont(int newStyle) {
        return deriveFont(newStyle, pointSize);
    }

    public Font deriveFont(float points) {
        return deriveFont(style, points);
    }

    public Font deriveFont(AffineTransform transform) {
        return deriveFont(style, pointSize);
    }

    public String getName() {
        return name;
    }

    public String getFontName() {
        return name;
    }

    public String getFamily() {
        return name;
    }

    public int getStyle() {
        return style;
    }

    public int getSize() {
        return size;
    }

    public float getSize2D() {
        return pointSize;
    }

    public boolean isPlain() {
        return style == PLAIN;
    }

    public boolean isBold() {
        return (style & BOLD) != 0;
    }

    public boolean isItalic() {
        return (style & ITALIC) != 0;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Font)) {
            return false;
        }
        Font font = (Font) other;
        return name.equals(font.name) && style == font.style && pointSize == font.pointSize;
    }

    @Override
    public int hashCode() {
        return (31 * name.hashCode() + style) * 31 + size;
    }
}
