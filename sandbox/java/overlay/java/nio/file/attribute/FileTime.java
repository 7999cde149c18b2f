package java.nio.file.attribute;

import java.util.concurrent.TimeUnit;

/** It keeps milliseconds. The library's class would bring all of java.time into each module that reads a zip file. */
public final class FileTime implements Comparable<FileTime> {
    private final long millis;

    private FileTime(long millis) {
        this.millis = millis;
    }

    public static FileTime from(long value, TimeUnit unit) {
        return new FileTime(unit.toMillis(value));
    }

    public static FileTime fromMillis(long millis) {
        return new FileTime(millis);
    }

    public long to(TimeUnit unit) {
        return unit.convert(millis, TimeUnit.MILLISECONDS);
    }

    public long toMillis() {
        return millis;
    }

    @Override
    public int compareTo(FileTime other) {
        return Long.compare(millis, other.millis);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FileTime && millis == ((FileTime) other).millis;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(millis);
    }

    @Override
    public String toString() {
        return millis + " ms";
    }
}
