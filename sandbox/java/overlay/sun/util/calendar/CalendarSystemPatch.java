package sun.util.calendar;

/** The library finds calendars by reflection. Date and GregorianCalendar ask only for these two. */
abstract class CalendarSystemPatch {
    public static CalendarSystem forName(String name) {
        return name.equals("julian") ? new JulianCalendar() : CalendarSystem.getGregorianCalendar();
    }
}
