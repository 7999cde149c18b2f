package jdk.internal.misc;

/** The library's streams use a monitor where they get no lock, and monitors cost nothing here. */
public final class InternalLock {
    private InternalLock() {}

    public static InternalLock newLockOrNull() {
        return null;
    }

    public static Object newLockOr(Object monitor) {
        return monitor;
    }

    public void lock() {}

    public void unlock() {}
}
