package java.text;

import gunheat.text.DateNames;
import java.util.Locale;

abstract class DateFormatPatch {
    private static final int HAS_TIME = 1;
    private static final int HAS_DATE = 2;

    private static DateFormat get(int timeStyle, int dateStyle, int parts, Locale locale) {
        int time = (parts & HAS_TIME) == 0 ? -1 : checked("time", timeStyle);
        int date = (parts & HAS_DATE) == 0 ? -1 : checked("date", dateStyle);
        return new SimpleDateFormat(DateNames.pattern(time, date), locale);
    }

    private static int checked(String part, int style) {
        if (style < DateFormat.FULL || style > DateFormat.SHORT) {
            throw new IllegalArgumentException("Illegal " + part + " style " + style);
        }
        return style;
    }
}
