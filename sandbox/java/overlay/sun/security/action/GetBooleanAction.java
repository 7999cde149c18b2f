package sun.security.action;

import java.security.PrivilegedAction;

/** Sorting asks this whether to use the algorithm of Java 6. */
public final class GetBooleanAction implements PrivilegedAction<Boolean> {
    private final String property;

    public GetBooleanAction(String property) {
        this.property = property;
    }

    @Override
    public Boolean run() {
        return privilegedGetProperty(property);
    }

    /** None of the library's switches is on. */
    public static boolean privilegedGetProperty(String property) {
        return false;
    }
}
