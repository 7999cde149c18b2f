package gunheat.zip;

import static gunheat.zip.Format.MAX_MATCH;
import static gunheat.zip.Format.MIN_MATCH;
import static gunheat.zip.Format.WINDOW;

import gunheat.runtime.Memory;

/** Finds where data repeats itself. Places that begin with like bytes are chained, the latest first. */
final class Matcher {
    private static final int HASH_BITS = 14;
    /** The shortest match takes more bits than its bytes would, if it lies further back than this. */
    private static final int FAR = 4096;
    /** After a match of this length, it is not worth looking for a better one at the next byte. */
    private static final int GOOD = 32;

    private final byte[] data;
    private final int end;
    private final int maxTries;
    /** Both hold places plus 1, so that 0 ends a chain. */
    private final int[] latest = new int[1 << HASH_BITS];
    private final int[] earlier;
    private int chained;
    private int distance;

    Matcher(byte[] data, int end, int maxTries) {
        this.data = data;
        this.end = end;
        this.maxTries = maxTries;
        earlier = new int[end];
    }

    /** Gives all the data from a place on to an encoder. What lies before may be referred to. */
    void encode(int start, Encoder encoder) {
        int at = start;
        int length = longestAt(at, MIN_MATCH - 1);
        while (at < end) {
            int found = distance;
            int better = length == 0 || length >= GOOD ? 0 : longestAt(at + 1, length);
            if (length == 0 || better > 0) {
                encoder.addLiteral(data[at++]);
            } else {
                encoder.addMatch(length, found);
                at += length;
            }
            length = better > 0 ? better : longestAt(at, MIN_MATCH - 1);
        }
    }

    /** Returns the length of the best match at a place and sets its distance, or 0 if none beats a given length. */
    private int longestAt(int at, int toBeat) {
        int limit = Math.min(MAX_MATCH, end - at);
        if (limit <= toBeat || maxTries == 0) {
            return 0;
        }
        chainUpTo(at);
        byte[] bytes = data;
        int best = toBeat;
        int oldest = Math.max(at - WINDOW, 0);
        int from = earlier[at] - 1;
        for (int tries = maxTries; tries > 0 && from >= oldest && best < limit; tries--) {
            if (bytes[from + best] == bytes[at + best]) {
                int length = commonLength(from, at, limit);
                if (length > best && (length > MIN_MATCH || at - from <= FAR)) {
                    best = length;
                    distance = at - from;
                }
            }
            from = earlier[from] - 1;
        }
        return best > toBeat ? best : 0;
    }

    /** Compares eight bytes at a time, since robots' tables are mostly long runs of zeros. */
    private int commonLength(int from, int at, int limit) {
        int start = Memory.elementsOf(data);
        int length = 0;
        for (; length + 8 <= limit; length += 8) {
            long difference = Memory.getLong(start + from + length) ^ Memory.getLong(start + at + length);
            if (difference != 0) {
                return length + Long.numberOfTrailingZeros(difference) / 8;
            }
        }
        while (length < limit && data[from + length] == data[at + length]) {
            length++;
        }
        return length;
    }

    private void chainUpTo(int last) {
        byte[] bytes = data;
        int at = chained;
        for (; at <= last; at++) {
            int hash = ((bytes[at] << 16) + (bytes[at + 1] << 8) + bytes[at + 2]) * 0x9E3779B1 >>> 32 - HASH_BITS;
            earlier[at] = latest[hash];
            latest[hash] = at + 1;
        }
        chained = at;
    }
}
