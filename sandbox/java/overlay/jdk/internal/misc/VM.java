package jdk.internal.misc;

/** The virtual machine has no options. */
public final class VM {
    private VM() {}

    public static String getSavedProperty(String key) {
        return null;
    }

    /** Returns the nanoseconds from a second of the calendar until now. */
    public static long getNanoTimeAdjustment(long second) {
        return System.nanoTime() - second * 1_000_000_000;
    }

    public static boolean isBooted() {
        return true;
    }
}
