package java.lang;

/** A JVM can say which expression was null. Here the stack trace's line must do. */
@SuppressWarnings("serial")
final class NullPointerExceptionPatch extends RuntimeException {
    @Override
    public Throwable fillInStackTrace() {
        return super.fillInStackTrace();
    }

    @Override
    public String getMessage() {
        return super.getMessage();
    }
}
