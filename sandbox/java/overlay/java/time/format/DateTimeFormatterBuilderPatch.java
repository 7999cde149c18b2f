package java.time.format;

import gunheat.text.DateNames;
import java.time.chrono.Chronology;
import java.util.Locale;

final class DateTimeFormatterBuilderPatch {
    public static String getLocalizedDateTimePattern(FormatStyle date, FormatStyle time, Chronology chronology,
            Locale locale) {
        if (date == null && time == null) {
            throw new IllegalArgumentException("a pattern needs a style for the date or for the time");
        }
        return DateNames.pattern(time == null ? -1 : time.ordinal(), date == null ? -1 : date.ordinal());
    }
}
