package java.lang;

import gunheat.runtime.Collector;
import gunheat.runtime.Layout;

public final class Runtime {
    private static final Runtime CURRENT = new Runtime();

    private Runtime() {}

    public static Runtime getRuntime() {
        return CURRENT;
    }

    public int availableProcessors() {
        return 1;
    }

    public long maxMemory() {
        return Layout.MEMORY_BYTES;
    }

    public long totalMemory() {
        return Layout.MEMORY_BYTES;
    }

    public long freeMemory() {
        return Layout.MEMORY_BYTES - Collector.usedBytes();
    }

    /** The collector decides for itself. */
    public void gc() {}

    public void runFinalization() {}

    public void exit(int status) {
        System.exit(status);
    }

    public void halt(int status) {
        System.exit(status);
    }
}
