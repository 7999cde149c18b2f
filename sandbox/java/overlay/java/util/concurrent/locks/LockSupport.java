package java.util.concurrent.locks;

/** A wait with a limit is a sleep. One without could never end, so park is a gap. */
public final class LockSupport {
    private LockSupport() {}

    static long getThreadId(Thread thread) {
        return thread.threadId();
    }

    public static void unpark(Thread thread) {}

    public static void setCurrentBlocker(Object blocker) {}

    public static void parkNanos(Object blocker, long nanos) {
        parkNanos(nanos);
    }

    public static void parkNanos(long nanos) {
        try {
            if (nanos > 0) {
                Thread.sleep(nanos / 1_000_000, (int) (nanos % 1_000_000));
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
