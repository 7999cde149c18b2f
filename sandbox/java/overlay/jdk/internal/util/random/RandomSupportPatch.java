package jdk.internal.util.random;

import gunheat.runtime.Wasi;

final class RandomSupportPatch {
    private static boolean useSecureRandomSeed;

    static {
        useSecureRandomSeed = false;
    }

    public static long initialSeed() {
        return Wasi.random();
    }
}
