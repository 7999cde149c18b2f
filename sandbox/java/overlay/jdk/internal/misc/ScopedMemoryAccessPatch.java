package jdk.internal.misc;

final class ScopedMemoryAccessPatch {
    private static void registerNatives() {}
}
