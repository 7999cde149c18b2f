package java.lang;

/** There is one thread. Others can be made, but not started. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1;
    public static final int NORM_PRIORITY = 5;
    public static final int MAX_PRIORITY = 10;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    private static Thread current;
    private static int made;
    /** Sleeping takes no time, but moves System's clocks on by this many nanoseconds. */
    static long slept;

    private final long id = ++made;
    private final Runnable task;
    private String name;
    private int priority = NORM_PRIORITY;
    private boolean daemon;
    private boolean interrupted;
    /** LongAdder looks this field up. */
    int threadLocalRandomProbe;

    public Thread() {
        this((Runnable) null);
    }

    public Thread(Runnable task) {
        this(task, "Thread-" + made);
    }

    public Thread(String name) {
        this(null, name);
    }

    public Thread(Runnable task, String name) {
        this.task = task;
        this.name = name;
    }

    public static Thread currentThread() {
        if (current == null) {
            current = new Thread("main");
        }
        return current;
    }

    /** A native method is a gap. This one is final so that the warning names its caller. */
    public final native void start();

    @Override
    public void run() {
        if (task != null) {
            task.run();
        }
    }

    public static void yield() {}

    public static void onSpinWait() {}

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        if (nanos < 0 || nanos > 999_999) {
            throw new IllegalArgumentException("nanosecond timeout value out of range");
        }
        if (interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
        slept += millis * 1_000_000 + nanos;
    }

    public void interrupt() {
        interrupted = true;
    }

    public boolean isInterrupted() {
        return interrupted;
    }

    public static boolean interrupted() {
        boolean was = currentThread().interrupted;
        current.interrupted = false;
        return was;
    }

    public final boolean isAlive() {
        return this == current;
    }

    /** A thread that was never started has nothing to wait for. */
    public final void join() throws InterruptedException {}

    public final void join(long millis) throws InterruptedException {}

    public State getState() {
        return isAlive() ? State.RUNNABLE : State.NEW;
    }

    public static int activeCount() {
        return 1;
    }

    public final String getName() {
        return name;
    }

    public final void setName(String name) {
        this.name = name;
    }

    public long getId() {
        return id;
    }

    public final long threadId() {
        return id;
    }

    public final int getPriority() {
        return priority;
    }

    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) {
            throw new IllegalArgumentException();
        }
        this.priority = priority;
    }

    public final boolean isDaemon() {
        return daemon;
    }

    public final void setDaemon(boolean daemon) {
        this.daemon = daemon;
    }

    public ClassLoader getContextClassLoader() {
        return ClassLoader.getSystemClassLoader();
    }

    public final boolean isVirtual() {
        return false;
    }

    /** Calls are recorded only as an exception leaves them, so the trace is empty, as the specification allows. */
    public StackTraceElement[] getStackTrace() {
        return new StackTraceElement[0];
    }

    public static void dumpStack() {
        new Exception("Stack trace").printStackTrace();
    }

    @Override
    public String toString() {
        return "Thread[" + name + "," + priority + ",main]";
    }
}
