package gunheat.runtime;

/** The sandbox's output, clock and random numbers. The native methods are imports of WASI. */
public final class Wasi {
    private Wasi() {}

    private static final int STANDARD_OUTPUT = 1;
    private static final int REAL_TIME = 0;
    /** The host reads its arguments here, and writes its answers. */
    private static final long[] SCRATCH = new long[2];

    private static native int fd_write(int file, int buffers, int count, int written);

    private static native int clock_time_get(int clock, long precision, int time);

    private static native int random_get(int buffer, int length);

    public static native void proc_exit(int status);

    /** The caller has checked the range. */
    public static void print(byte[] bytes, int offset, int length) {
        int scratch = Memory.elementsOf(SCRATCH);
        Memory.putInt(scratch, Memory.elementsOf(bytes) + offset);
        Memory.putInt(scratch + 4, length);
        fd_write(STANDARD_OUTPUT, scratch, 1, scratch + 8);
    }

    /** Returns the battle's own time, in nanoseconds since 1970. */
    public static long now() {
        clock_time_get(REAL_TIME, 1, Memory.elementsOf(SCRATCH));
        return SCRATCH[0];
    }

    /** Returns random bits that the battle's seed decides. */
    public static long random() {
        random_get(Memory.elementsOf(SCRATCH), 8);
        return SCRATCH[0];
    }
}
