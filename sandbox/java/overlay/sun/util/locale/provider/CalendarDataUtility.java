package sun.util.locale.provider;

import gunheat.text.DateNames;
import java.util.Calendar;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Every locale has the weeks and the names of the United States. */
public final class CalendarDataUtility {
    private CalendarDataUtility() {}

    public static Locale findRegionOverride(Locale locale) {
        return locale;
    }

    public static int retrieveFirstDayOfWeek(Locale locale) {
        return Calendar.SUNDAY;
    }

    public static int retrieveMinimalDaysInFirstWeek(Locale locale) {
        return 1;
    }

    public static String retrieveFieldValueName(String calendar, int field, int value, int style, Locale locale) {
        return DateNames.of(field, style)[value];
    }

    public static String retrieveJavaTimeFieldValueName(String calendar, int field, int value, int style, Locale any) {
        return DateNames.of(field, style)[value];
    }

    /** Returns null where names repeat, as the initials of months do. */
    public static Map<String, Integer> retrieveFieldValueNames(String calendar, int field, int style, Locale locale) {
        Map<String, Integer> values = new HashMap<>();
        String[] names = DateNames.of(field, style);
        for (int value = 0; value < names.length; value++) {
            if (!names[value].isEmpty() && values.put(names[value], value) != null) {
                return null;
            }
        }
        if (style == Calendar.ALL_STYLES) {
            values.putAll(retrieveFieldValueNames(calendar, field, Calendar.LONG, locale));
        }
        return values;
    }

    public static Map<String, Integer> retrieveJavaTimeFieldValueNames(String calendar, int field, int style,
            Locale locale) {
        return retrieveFieldValueNames(calendar, field, style, locale);
    }
}
