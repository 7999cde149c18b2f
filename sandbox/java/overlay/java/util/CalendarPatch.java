package java.util;

abstract class CalendarPatch {
    private int firstDayOfWeek;
    private int minimalDaysInFirstWeek;

    /** Reading a calendar from a stream needs no permission. */
    @SuppressWarnings("removal")
    static class CalendarAccessControlContextPatch {
        private static java.security.AccessControlContext INSTANCE = null;
    }

    private static Calendar createCalendar(TimeZone zone, Locale locale) {
        return new GregorianCalendar(zone, locale);
    }

    private static TimeZone defaultTimeZone(Locale locale) {
        return TimeZone.getDefault();
    }

    private void setWeekCountData(Locale locale) {
        firstDayOfWeek = Calendar.SUNDAY;
        minimalDaysInFirstWeek = 1;
    }
}
