package java.awt;

/** There is no screen. */
public abstract class GraphicsEnvironment {
    public static boolean isHeadless() {
        return true;
    }
}
