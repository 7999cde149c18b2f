package jdk.internal.misc;

/** The virtual machine has no options. */
public final class VM {
    private VM() {}

    public static String getSavedProperty(String key) {
        return null;
    }

    public static boolean isBooted() {
        return true;
    }
}
