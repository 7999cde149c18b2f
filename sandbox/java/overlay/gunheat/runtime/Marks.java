package gunheat.runtime;

import static gunheat.runtime.Layout.MARKS;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_SHIFT;

/** The table of marks. It lies apart from the objects, so that neither testing nor sweeping has to fetch them. */
final class Marks {
    private Marks() {}

    /** A byte of the table covers 2 to the power of this many bytes of memory. */
    private static final int SHIFT = 6;

    static boolean isSet(int cell) {
        return bit(cell) != 0;
    }

    /** Returns a cell's mark as 0 or 1. */
    static int bit(int cell) {
        return Memory.getByte(MARKS + (cell >>> SHIFT)) >> (cell >>> 3 & 7) & 1;
    }

    /** Sets an object's mark, and reports whether that was clear. */
    static boolean set(int object) {
        int index = object >>> SHIFT;
        int marks = Memory.getByte(MARKS + index);
        int mask = 1 << (object >>> 3 & 7);
        if ((marks & mask) != 0) {
            return false;
        }
        Memory.putByte(MARKS + index, marks | mask);
        return true;
    }

    /** Returns a bit for every 8 bytes of the card that begins at an address. */
    static long ofCard(int start) {
        return Memory.getLong(MARKS + (start >>> SHIFT));
    }

    static int countIn(int page) {
        int count = 0;
        int start = page << (PAGE_SHIFT - SHIFT);
        for (int offset = 0; offset < PAGE >> SHIFT; offset += 8) {
            count += Long.bitCount(Memory.getLong(MARKS + start + offset));
        }
        return count;
    }

    static void clear() {
        Memory.fill(MARKS + Pages.first * (PAGE >> SHIFT), 0, (Pages.end - Pages.first) * (PAGE >> SHIFT));
    }
}
