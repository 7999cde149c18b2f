package jdk.internal.misc;

/** There is no archive of shared classes. */
public final class CDS {
    private CDS() {}

    public static void initializeFromArchive(Class<?> type) {}

    /** The immutable sets and maps take their order from this, which a JVM varies from run to run. */
    public static long getRandomSeedForDumping() {
        return 1;
    }
}
