package sun.util.calendar;

import java.util.Arrays;

/** There is no database of time zones: only universal time, and fixed offsets from it. */
public final class ZoneInfoFile {
    private ZoneInfoFile() {}

    private static final int MINUTE = 60_000;

    public static String[] getZoneIds() {
        return new String[] {"Etc/GMT", "Etc/UTC", "GMT", "UTC"};
    }

    public static String[] getZoneIds(int offset) {
        return offset == 0 ? getZoneIds() : new String[0];
    }

    public static ZoneInfo getZoneInfo(String id) {
        return Arrays.asList(getZoneIds()).contains(id) ? new ZoneInfo(id, 0) : null;
    }

    public static ZoneInfo getCustomTimeZone(String asWritten, int offset) {
        return new ZoneInfo(toCustomID(offset), offset);
    }

    public static String toCustomID(int offset) {
        int minutes = Math.abs(offset / MINUTE);
        return (offset < 0 ? "GMT-" : "GMT+") + twoDigits(minutes / 60) + ":" + twoDigits(minutes % 60);
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    public static boolean useOldMapping() {
        return false;
    }
}
