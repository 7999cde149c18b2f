package sun.util.locale.provider;

import java.util.Locale;
import java.util.TimeZone;

/** The names of universal time. */
public final class TimeZoneNameUtility {
    private TimeZoneNameUtility() {}

    /** Each zone has its id, and a long and a short name for winter, for summer and for the whole year. */
    public static String[][] getZoneStrings(Locale locale) {
        return new String[][] {names("UTC", "Coordinated Universal Time"), names("GMT", "Greenwich Mean Time")};
    }

    private static String[] names(String id, String name) {
        return new String[] {id, name, id, name, id, name, id};
    }

    public static String[] retrieveDisplayNames(String id, Locale locale) {
        for (String[] zone : getZoneStrings(locale)) {
            if (id.equals(zone[0]) || id.equals("Etc/" + zone[0])) {
                return zone;
            }
        }
        return null;
    }

    public static String retrieveGenericDisplayName(String id, int style, Locale locale) {
        return retrieveDisplayName(id, false, style, locale);
    }

    public static String retrieveDisplayName(String id, boolean summer, int style, Locale locale) {
        String[] names = retrieveDisplayNames(id, locale);
        return names == null ? null : names[style == TimeZone.LONG ? 1 : 2];
    }
}
