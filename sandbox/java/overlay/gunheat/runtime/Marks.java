package gunheat.runtime;

import static gunheat.runtime.Layout.CARD;
import static gunheat.runtime.Layout.MARKS;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_SHIFT;

/** The table of marks. It lies apart from the objects, so that neither testing nor sweeping has to fetch them. */
final class Marks {
    private Marks() {}

    /** A byte of the table covers 2 to the power of this many bytes of memory. */
    private static final int SHIFT = 6;

    static boolean isSet(int cell) {
        return (Memory.getByte(MARKS + (cell >>> SHIFT)) & bitOf(cell)) != 0;
    }

    /** Sets an object's mark, and reports whether that was clear. */
    static boolean set(int object) {
        int index = object >>> SHIFT;
        int marks = Memory.getByte(MARKS + index);
        if ((marks & bitOf(object)) != 0) {
            return false;
        }
        Memory.putByte(MARKS + index, marks | bitOf(object));
        return true;
    }

    private static int bitOf(int cell) {
        return 1 << (cell >>> 3 & 7);
    }

    /** Returns a bit for every 8 bytes of the card that begins at an address. */
    static long ofCard(int start) {
        return Memory.getLong(MARKS + (start >>> SHIFT));
    }

    static int countIn(int page) {
        int count = 0;
        for (int offset = 0; offset < PAGE; offset += CARD) {
            count += Long.bitCount(ofCard((page << PAGE_SHIFT) + offset));
        }
        return count;
    }

    static void clear() {
        Memory.fill(MARKS + Pages.first * (PAGE >> SHIFT), 0, (Pages.end - Pages.first) * (PAGE >> SHIFT));
    }
}
