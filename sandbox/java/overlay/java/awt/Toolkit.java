package java.awt;

/** There is no screen. This is what the library's colours and input events ask for as they load. */
public abstract class Toolkit {
    public static void loadLibraries() {}

    public static String getProperty(String key, String fallback) {
        return fallback;
    }
}
