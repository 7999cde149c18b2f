package java.text;

import gunheat.text.DateNames;
import java.util.Calendar;
import java.util.Locale;
import java.util.concurrent.ConcurrentMap;

class DateFormatSymbolsPatch {
    Locale locale;
    String[] eras;
    String[] months;
    String[] shortMonths;
    String[] weekdays;
    String[] shortWeekdays;
    String[] ampms;
    String localPatternChars;
    static String patternChars;
    private static ConcurrentMap<?, ?> cachedInstances;

    static {
        // This replaces an initialiser that makes a cache of the locales' symbols.
        cachedInstances = null;
    }

    private static DateFormatSymbols getProviderInstance(Locale locale) {
        return new DateFormatSymbols(locale);
    }

    private void initializeData(Locale locale) {
        this.locale = locale;
        eras = DateNames.of(Calendar.ERA, Calendar.SHORT);
        months = DateNames.of(Calendar.MONTH, Calendar.LONG);
        shortMonths = DateNames.of(Calendar.MONTH, Calendar.SHORT);
        weekdays = DateNames.of(Calendar.DAY_OF_WEEK, Calendar.LONG);
        shortWeekdays = DateNames.of(Calendar.DAY_OF_WEEK, Calendar.SHORT);
        ampms = DateNames.of(Calendar.AM_PM, Calendar.SHORT);
        localPatternChars = patternChars;
    }
}
