package java.lang;

import gunheat.runtime.Sites;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.Arrays;

/** A stack trace here lists the calls that the exception has left so far, as gunheat.runtime.Failures explains. */
public class Throwable implements Serializable {
    private static final long serialVersionUID = -3042686055658047285L;
    private static final int MAX_SITES = 64;
    private static final int MAX_CAUSES_SHOWN = 16;

    private String detailMessage;
    /** It is this exception itself until a cause has been given. */
    private Throwable cause = this;
    private transient Throwable[] suppressed;
    private transient boolean suppressionDisabled;
    private transient int[] sites;
    private transient int siteCount;
    private transient StackTraceElement[] givenTrace;

    public Throwable() {}

    public Throwable(String message) {
        detailMessage = message;
    }

    public Throwable(String message, Throwable cause) {
        detailMessage = message;
        this.cause = cause;
    }

    public Throwable(Throwable cause) {
        this(cause == null ? null : cause.toString(), cause);
    }

    protected Throwable(String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
        this(message, cause);
        suppressionDisabled = !enableSuppression;
    }

    public String getMessage() {
        return detailMessage;
    }

    public String getLocalizedMessage() {
        return getMessage();
    }

    public Throwable getCause() {
        return cause == this ? null : cause;
    }

    public Throwable initCause(Throwable given) {
        if (cause != this) {
            throw new IllegalStateException("the exception already has a cause", this);
        }
        if (given == this) {
            throw new IllegalArgumentException("an exception cannot be its own cause", this);
        }
        cause = given;
        return this;
    }

    final void setCause(Throwable given) {
        cause = given;
    }

    public final void addSuppressed(Throwable exception) {
        if (exception == this) {
            throw new IllegalArgumentException("an exception cannot suppress itself", exception);
        }
        if (exception == null) {
            throw new NullPointerException("null cannot be suppressed");
        }
        if (!suppressionDisabled) {
            Throwable[] earlier = getSuppressed();
            suppressed = Arrays.copyOf(earlier, earlier.length + 1);
            suppressed[earlier.length] = exception;
        }
    }

    public final Throwable[] getSuppressed() {
        return suppressed == null ? new Throwable[0] : suppressed.clone();
    }

    @Override
    public String toString() {
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public final boolean hasSites() {
        return siteCount > 0;
    }

    /** Adds a site, and those of the calls that it was inlined at. */
    public final void addSite(int innermost) {
        if (sites == null) {
            sites = new int[MAX_SITES];
        }
        for (int site = innermost; site != 0 && siteCount < MAX_SITES; site = Sites.callerOf(site)) {
            sites[siteCount++] = site;
        }
    }

    /** Returns the innermost place in the program's own classes, or null. */
    public final StackTraceElement innermostOwnSite() {
        for (int i = 0; i < siteCount; i++) {
            if (Sites.isOwn(sites[i])) {
                return Sites.describe(sites[i]);
            }
        }
        return null;
    }

    public Throwable fillInStackTrace() {
        siteCount = 0;
        givenTrace = null;
        return this;
    }

    public StackTraceElement[] getStackTrace() {
        if (givenTrace != null) {
            return givenTrace.clone();
        }
        StackTraceElement[] trace = new StackTraceElement[siteCount];
        for (int i = 0; i < siteCount; i++) {
            trace[i] = Sites.describe(sites[i]);
        }
        return trace;
    }

    public void setStackTrace(StackTraceElement[] trace) {
        givenTrace = trace.clone();
    }

    public void printStackTrace() {
        printStackTrace(System.err);
    }

    public void printStackTrace(PrintStream out) {
        out.print(stackTraceText());
    }

    public void printStackTrace(PrintWriter out) {
        out.print(stackTraceText());
    }

    /** Returns what printStackTrace prints. */
    public final String stackTraceText() {
        StringBuilder text = new StringBuilder();
        Throwable exception = this;
        for (int shown = 0; exception != null && shown < MAX_CAUSES_SHOWN; shown++) {
            text.append(shown == 0 ? "" : "Caused by: ").append(exception.toString()).append('\n');
            for (StackTraceElement element : exception.getStackTrace()) {
                text.append("\tat ").append(element.toString()).append('\n');
            }
            for (Throwable other : exception.getSuppressed()) {
                text.append("\tSuppressed: ").append(other.toString()).append('\n');
            }
            exception = exception.getCause();
        }
        return text.toString();
    }
}
