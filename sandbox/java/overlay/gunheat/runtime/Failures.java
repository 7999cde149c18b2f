package gunheat.runtime;

import static gunheat.runtime.Layout.FAILURE_KINDS;

/**
 * Makes the exceptions that the JVM itself throws, and their stack traces. Each call that an exception
 * leaves adds its site. So a trace costs nothing until a throw, and ends where the exception is caught.
 */
public final class Failures {
    private Failures() {}

    // These four read and write the module's globals.
    private static native Throwable pending();

    private static native void setPending(Throwable exception);

    private static native Object failedObject();

    private static native int failedDetail();

    /** The translator calls this as a function leaves with an exception. */
    static void unwind(int failure) {
        setPending(raise(failure));
    }

    /** The translator calls this at the start of a handler. */
    static Throwable caught(int failure) {
        Throwable exception = raise(failure);
        // A loop that does nothing but fail would otherwise never collect.
        Collector.collectIfDue();
        return exception;
    }

    private static Throwable raise(int failure) {
        Throwable exception = pending();
        setPending(null);
        Collector.suspended = true;
        int kind = failure % FAILURE_KINDS;
        int site = failure / FAILURE_KINDS;
        if (kind != Layout.CALL && kind != Layout.THROW) {
            exception = create(kind);
        }
        // Throwing an exception on, as finally does, is no new place in its trace.
        if (site != 0 && (kind != Layout.THROW || !exception.hasSites())) {
            exception.addSite(site);
        }
        Collector.suspended = false;
        return exception;
    }

    private static Throwable create(int kind) {
        Object object = failedObject();
        int detail = failedDetail();
        if (kind == Layout.NULL_POINTER || kind == Layout.OUT_OF_BOUNDS && object == null) {
            return new NullPointerException();
        }
        switch (kind) {
            case Layout.OUT_OF_BOUNDS:
                return new ArrayIndexOutOfBoundsException(outOfBounds(detail, Memory.lengthOf(object)));
            case Layout.DIVISION_BY_ZERO:
                return new ArithmeticException("/ by zero");
            case Layout.BAD_CAST:
                String wanted = (String) Memory.objectAt(detail);
                return new ClassCastException("class " + object.getClass().getName() + " cannot be cast to " + wanted);
            default:
                return new StackOverflowError();
        }
    }

    public static String outOfBounds(int index, int length) {
        return "Index " + index + " out of bounds for length " + length;
    }

    static OutOfMemoryError outOfMemory() {
        Collector.suspended = true;
        OutOfMemoryError error = new OutOfMemoryError("Java heap space: a robot may use 256 MiB");
        Collector.suspended = false;
        return error;
    }

    /** The translator throws this where a program needs a class or a member that it does not have. */
    public static RuntimeException missing(String name) {
        if (name.startsWith("java.") || name.startsWith("javax.") || name.startsWith("sun.") || name.startsWith("jdk.")) {
            return new UnsupportedOperationException(name + " is not available to robots");
        }
        throw new NoClassDefFoundError(name + " is missing");
    }

    public static Throwable notInitialized(String className) {
        return new NoClassDefFoundError("Could not initialize class " + className);
    }

    public static Throwable inInitializer(Throwable cause) {
        return cause instanceof Error ? cause : new ExceptionInInitializerError(cause);
    }
}
