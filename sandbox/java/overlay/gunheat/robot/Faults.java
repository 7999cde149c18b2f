package gunheat.robot;

/** Words an uncaught exception for the host. */
final class Faults {
    private Faults() {}

    private static final String OWN_FRAME = "\tat gunheat.";

    /** Sets the next request's text to the file and the stack trace, and returns the line, or 0. */
    static int describe(Throwable thrown) {
        try {
            boolean wraps = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null;
            Throwable origin = wraps ? thrown.getCause() : thrown;
            StackTraceElement site = origin.innermostOwnSite();
            boolean placed = site != null && site.getFileName() != null && site.getLineNumber() > 0;
            String account = withoutOurFrames(origin.stackTraceText());
            Block.putText((placed ? pathOf(site) : "") + "\n" + account);
            return placed ? site.getLineNumber() : 0;
        } catch (OutOfMemoryError full) {
            Block.putAscii("\njava.lang.OutOfMemoryError: Java heap space: a robot may use 256 MiB");
        } catch (Throwable broken) {
            Block.putAscii("\nthe robot threw an exception, and describing that threw another");
        }
        return 0;
    }

    /** Returns the source file under its package's folder. */
    private static String pathOf(StackTraceElement site) {
        String name = site.getClassName();
        return name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/') + site.getFileName();
    }

    private static String withoutOurFrames(String trace) {
        StringBuilder kept = new StringBuilder();
        for (int start = 0; start < trace.length(); ) {
            int end = trace.indexOf('\n', start) + 1;
            if (!trace.startsWith(OWN_FRAME, start)) {
                kept.append(trace.substring(start, end));
            }
            start = end;
        }
        return kept.toString();
    }
}
