package gunheat.text;

import java.util.Calendar;

/** How dates are written in the United States. */
public final class DateNames {
    private DateNames() {}

    private static final String[] MONTHS = {
        "January", "February", "March", "April", "May", "June",
        "July", "August", "September", "October", "November", "December", "",
    };
    private static final String[] DAYS = {
        "", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    };
    // These are in the order full, long, medium, short.
    private static final String[] DATE_PATTERNS = {"EEEE, MMMM d, y", "MMMM d, y", "MMM d, y", "M/d/yy"};
    private static final String[] TIME_PATTERNS = {"h:mm:ss a zzzz", "h:mm:ss a z", "h:mm:ss a", "h:mm a"};

    /** Returns the names of a Calendar field's values, in one of Calendar's styles. A value with none has "". */
    public static String[] of(int field, int style) {
        int length = style & ~(Calendar.SHORT_STANDALONE - Calendar.SHORT);
        String[] names;
        if (field == Calendar.AM_PM) {
            return length == Calendar.NARROW_FORMAT ? new String[] {"a", "p"} : new String[] {"AM", "PM"};
        } else if (field == Calendar.ERA) {
            names = length == Calendar.LONG ? new String[] {"Before Christ", "Anno Domini"} : new String[] {"BC", "AD"};
        } else {
            names = (field == Calendar.MONTH ? MONTHS : DAYS).clone();
        }
        for (int i = 0; length != Calendar.LONG && i < names.length; i++) {
            names[i] = names[i].substring(0, Math.min(names[i].length(), length == Calendar.NARROW_FORMAT ? 1 : 3));
        }
        return names;
    }

    /** Takes two of DateFormat's styles. A negative one leaves its part out. */
    public static String pattern(int timeStyle, int dateStyle) {
        if (timeStyle < 0) {
            return DATE_PATTERNS[dateStyle];
        }
        if (dateStyle < 0) {
            return TIME_PATTERNS[timeStyle];
        }
        return DATE_PATTERNS[dateStyle] + (dateStyle < 2 ? " 'at' " : ", ") + TIME_PATTERNS[timeStyle];
    }
}
