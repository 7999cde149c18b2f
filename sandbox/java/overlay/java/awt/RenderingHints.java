package java.awt;

import java.util.HashMap;
import java.util.Map;

/** Hints are kept, and change nothing that the debugger shows. */
public final class RenderingHints extends HashMap<Object, Object> {
    private static final long serialVersionUID = 1L;

    public static class Key {}

    public static final Key KEY_ANTIALIASING = new Key();
    public static final Object VALUE_ANTIALIAS_ON = new Object();
    public static final Object VALUE_ANTIALIAS_OFF = new Object();
    public static final Object VALUE_ANTIALIAS_DEFAULT = new Object();

    public static final Key KEY_TEXT_ANTIALIASING = new Key();
    public static final Object VALUE_TEXT_ANTIALIAS_ON = new Object();
    public static final Object VALUE_TEXT_ANTIALIAS_OFF = new Object();
    public static final Object VALUE_TEXT_ANTIALIAS_DEFAULT = new Object();

    public static final Key KEY_RENDERING = new Key();
    public static final Object VALUE_RENDER_SPEED = new Object();
    public static final Object VALUE_RENDER_QUALITY = new Object();
    public static final Object VALUE_RENDER_DEFAULT = new Object();

    public static final Key KEY_STROKE_CONTROL = new Key();
    public static final Object VALUE_STROKE_PURE = new Object();
    public static final Object VALUE_STROKE_NORMALIZE = new Object();
    public static final Object VALUE_STROKE_DEFAULT = new Object();

    public static final Key KEY_INTERPOLATION = new Key();
    public static final Object VALUE_INTERPOLATION_NEAREST_NEIGHBOR = new Object();
    public static final Object VALUE_INTERPOLATION_BILINEAR = new Object();
    public static final Object VALUE_INTERPOLATION_BICUBIC = new Object();

    public static final Key KEY_FRACTIONALMETRICS = new Key();
    public static final Object VALUE_FRACTIONALMETRICS_ON = new Object();
    public static final Object VALUE_FRACTIONALMETRICS_OFF = new Object();
    public static final Object VALUE_FRACTIONALMETRICS_DEFAULT = new Object();

    public RenderingHints(Map<Key, ?> hints) {
        if (hints != null) {
            putAll(hints);
        }
    }

    public RenderingHints(Key key, Object value) {
        put(key, value);
    }

    public void add(RenderingHints hints) {
        putAll(hints);
    }
}
