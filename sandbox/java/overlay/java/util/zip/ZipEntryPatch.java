package java.util.zip;

import java.nio.file.attribute.FileTime;

/** Converts times to and from MS-DOS's form, in UTC, without the library's calendars and time zones. */
class ZipEntryPatch {
    private static final long DAY = 86_400_000;
    private static final long START_OF_1980 = 3652 * DAY;
    private static final int LAST_YEAR = 119;

    /** From the top, it has milliseconds, then years since 1980, month, day, hour, minute and pairs of seconds. */
    long xdostime;
    FileTime mtime;

    /** Every fourth year from 1980 to 2099 is a leap year. Months count from 0. */
    private static long startOfMonth(long month) {
        long year = month / 12;
        long inYear = month % 12;
        long february = inYear < 2 ? 0 : year % 4 == 0 ? 1 : 2;
        return START_OF_1980 + DAY * (365 * year + (year + 3) / 4 + (367 * inYear + 5) / 12 - february);
    }

    public void setTime(long time) {
        boolean fits = time >= START_OF_1980 && time < startOfMonth(12 * (LAST_YEAR + 1));
        mtime = fits ? null : FileTime.fromMillis(time);
        long shown = fits ? time : START_OF_1980;
        long month = (shown - START_OF_1980) / (31 * DAY);
        while (startOfMonth(month + 1) <= shown) {
            month++;
        }
        long day = (shown - startOfMonth(month)) / DAY + 1;
        long second = shown % DAY / 1000;
        xdostime = shown % 2000 << 32 | month / 12 << 25 | month % 12 + 1 << 21 | day << 16
                | second / 3600 << 11 | second / 60 % 60 << 5 | second % 60 / 2;
    }

    public long getTime() {
        if (mtime != null || xdostime == -1) {
            return mtime == null ? -1 : mtime.toMillis();
        }
        long month = (xdostime >> 25 & 0x7F) * 12 + (xdostime >> 21 & 0xF) - 1;
        long second = (xdostime >> 11 & 0x1F) * 3600 + (xdostime >> 5 & 0x3F) * 60 + (xdostime & 0x1F) * 2;
        return startOfMonth(month) + ((xdostime >> 16 & 0x1F) - 1) * DAY + second * 1000 + (xdostime >> 32);
    }
}
