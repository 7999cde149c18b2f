package java.lang;

import gunheat.runtime.ArrayCopy;
import gunheat.runtime.Console;
import gunheat.runtime.Heap;
import gunheat.runtime.Wasi;
import java.io.PrintStream;

/** Both streams go to the bot's log, and the clock is the battle's own. */
public final class System {
    public static PrintStream out = new PrintStream(new Console());
    public static PrintStream err = out;

    private System() {}

    public static void setOut(PrintStream stream) {
        out = stream;
    }

    public static void setErr(PrintStream stream) {
        err = stream;
    }

    public static void arraycopy(Object from, int start, Object to, int at, int count) {
        ArrayCopy.copy(from, start, to, at, count);
    }

    public static int identityHashCode(Object object) {
        return object == null ? 0 : Heap.identityHash(object);
    }

    public static long nanoTime() {
        return Wasi.now();
    }

    public static long currentTimeMillis() {
        return Wasi.now() / 1_000_000;
    }

    public static String lineSeparator() {
        return "\n";
    }

    /** The collector decides for itself. */
    public static void gc() {}
}
