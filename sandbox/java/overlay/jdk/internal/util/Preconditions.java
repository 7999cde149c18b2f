package jdk.internal.util;

import gunheat.runtime.Failures;
import java.util.List;
import java.util.function.BiFunction;

/** The library's range checks. Its own would bring String.format into every module, for their messages. */
public final class Preconditions {
    private Preconditions() {}

    /** The library passes one of these to say which exception it wants. They are only compared, never called. */
    public static final BiFunction<String, List<Number>, RuntimeException> SIOOBE_FORMATTER = (kind, numbers) -> null;

    public static final BiFunction<String, List<Number>, RuntimeException> AIOOBE_FORMATTER = (kind, numbers) -> null;
    public static final BiFunction<String, List<Number>, RuntimeException> IOOBE_FORMATTER = null;

    private static RuntimeException outOfBounds(Object formatter, String message) {
        if (formatter == SIOOBE_FORMATTER) {
            return new StringIndexOutOfBoundsException(message);
        }
        if (formatter == AIOOBE_FORMATTER) {
            return new ArrayIndexOutOfBoundsException(message);
        }
        return new IndexOutOfBoundsException(message);
    }

    public static int checkIndex(int index, int length, BiFunction<?, ?, ?> formatter) {
        if (index < 0 || index >= length) {
            throw outOfBounds(formatter, Failures.outOfBounds(index, length));
        }
        return index;
    }

    public static int checkFromToIndex(int from, int to, int length, BiFunction<?, ?, ?> formatter) {
        if (from < 0 || from > to || to > length) {
            throw outOfBounds(formatter, "Range [" + from + ", " + to + ") out of bounds for length " + length);
        }
        return from;
    }

    public static int checkFromIndexSize(int from, int size, int length, BiFunction<?, ?, ?> formatter) {
        if ((from | size | length) < 0 || size > length - from) {
            String range = "Range [" + from + ", " + from + " + " + size + ")";
            throw outOfBounds(formatter, range + " out of bounds for length " + length);
        }
        return from;
    }

    public static long checkIndex(long index, long length, BiFunction<?, ?, ?> formatter) {
        if (index < 0 || index >= length) {
            throw outOfBounds(formatter, "Index " + index + " out of bounds for length " + length);
        }
        return index;
    }

    public static long checkFromToIndex(long from, long to, long length, BiFunction<?, ?, ?> formatter) {
        if (from < 0 || from > to || to > length) {
            throw outOfBounds(formatter, "Range [" + from + ", " + to + ") out of bounds for length " + length);
        }
        return from;
    }

    public static long checkFromIndexSize(long from, long size, long length, BiFunction<?, ?, ?> formatter) {
        if ((from | size | length) < 0 || size > length - from) {
            String range = "Range [" + from + ", " + from + " + " + size + ")";
            throw outOfBounds(formatter, range + " out of bounds for length " + length);
        }
        return from;
    }
}
