package java.util.concurrent;

/** There is no pool. This answer makes the library's parallel algorithms run in sequence. */
public final class ForkJoinPool {
    private ForkJoinPool() {}

    public static int getCommonPoolParallelism() {
        return 1;
    }
}
