package java.awt;

import java.io.Serializable;

/** A key with its modifiers. No key is ever pressed here, but robots bind keys as they start. */
public class AWTKeyStroke implements Serializable {
    private static final long serialVersionUID = 1;

    private final int keyCode;
    private final int modifiers;

    private AWTKeyStroke(int keyCode, int modifiers) {
        this.keyCode = keyCode;
        this.modifiers = modifiers;
    }

    public static AWTKeyStroke getAWTKeyStroke(int keyCode, int modifiers) {
        return new AWTKeyStroke(keyCode, modifiers);
    }

    public final int getKeyCode() {
        return keyCode;
    }

    public final int getModifiers() {
        return modifiers;
    }

    @Override
    public final boolean equals(Object other) {
        return other instanceof AWTKeyStroke
                && ((AWTKeyStroke) other).keyCode == keyCode
                && ((AWTKeyStroke) other).modifiers == modifiers;
    }

    @Override
    public int hashCode() {
        return 31 * keyCode + modifiers;
    }
}
