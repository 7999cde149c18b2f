package java.util;

import sun.util.calendar.ZoneInfo;

abstract class TimeZonePatch {
    private static TimeZone defaultTimeZone;

    private static TimeZone setDefaultZone() {
        defaultTimeZone = new ZoneInfo("UTC", 0);
        return defaultTimeZone;
    }
}
