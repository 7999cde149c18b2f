package jdk.internal.misc;

import jdk.internal.foreign.MemorySessionImpl;

final class ScopedMemoryAccessPatch {
    private static void registerNatives() {}

    /** This answer leaves all the elements for the caller to compare. */
    public int vectorizedMismatch(MemorySessionImpl aSession, MemorySessionImpl bSession,
            Object a, long aOffset, Object b, long bOffset, int length, int shift) {
        return ~length;
    }
}
