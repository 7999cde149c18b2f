package java.lang;

import gunheat.runtime.ArrayCopy;
import gunheat.runtime.Console;
import gunheat.runtime.Heap;
import gunheat.runtime.Wasi;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Properties;

/** Both streams go to the bot's log, and the clock is the battle's own. */
public final class System {
    public static InputStream in = new ByteArrayInputStream(new byte[0]);
    public static PrintStream out = new PrintStream(new Console());
    public static PrintStream err = out;

    /** Each name is followed by its value. */
    private static final String[] PROPERTIES = {
        "line.separator", "\n", "file.separator", "/", "path.separator", ":", "file.encoding", "UTF-8",
        "java.version", "20", "java.specification.version", "20", "java.class.version", "64.0",
        "java.vendor", "gunheat", "java.vm.name", "gunheat", "java.awt.headless", "true",
        "os.name", "gunheat", "os.arch", "wasm32", "os.version", "1",
        "user.name", "robot", "user.dir", "/", "user.home", "/",
        "user.language", "en", "user.country", "US", "user.timezone", "UTC",
    };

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
        return Wasi.now() + Thread.slept;
    }

    public static long currentTimeMillis() {
        return nanoTime() / 1_000_000;
    }

    public static String lineSeparator() {
        return "\n";
    }

    /** The collector decides for itself. */
    public static void gc() {}

    public static void runFinalization() {}

    public static void exit(int status) {
        throw new SecurityException("a robot may not end the program");
    }

    /** The sandbox does a security manager's work. */
    @SuppressWarnings("removal")
    public static SecurityManager getSecurityManager() {
        return null;
    }

    public static String getenv(String name) {
        return null;
    }

    public static String getProperty(String key) {
        return getProperty(key, null);
    }

    public static String getProperty(String key, String otherwise) {
        if (key.isEmpty()) {
            throw new IllegalArgumentException("key can't be empty");
        }
        for (int i = 0; i < PROPERTIES.length; i += 2) {
            if (PROPERTIES[i].equals(key)) {
                return PROPERTIES[i + 1];
            }
        }
        return otherwise;
    }

    /** As in Robocode, a robot may read properties only one at a time, and may change none. */
    public static Properties getProperties() {
        throw new SecurityException("a robot may not list the system's properties");
    }

    public static String setProperty(String key, String value) {
        throw new SecurityException("a robot may not change the property " + key);
    }

    public static String clearProperty(String key) {
        return setProperty(key, null);
    }
}
