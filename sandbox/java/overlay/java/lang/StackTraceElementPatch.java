package java.lang;

/** There are no class loaders or modules to name. */
final class StackTraceElementPatch {
    private String declaringClass;
    private String methodName;
    private String fileName;
    private int lineNumber;

    @Override
    public String toString() {
        String place = fileName == null ? "Unknown Source" : fileName;
        if (fileName != null && lineNumber >= 0) {
            place = place + ":" + lineNumber;
        }
        return declaringClass + "." + methodName + "(" + place + ")";
    }
}
