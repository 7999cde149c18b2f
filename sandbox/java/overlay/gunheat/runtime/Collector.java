package gunheat.runtime;

import static gunheat.runtime.Layout.CLASS;
import static gunheat.runtime.Layout.FREE_CELLS;
import static gunheat.runtime.Layout.MAX_CELL;
import static gunheat.runtime.Layout.OPEN_PAGES;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_SHIFT;
import static gunheat.runtime.Layout.STACK;

/**
 * Collects garbage by marking and sweeping. No object moves. One that survives keeps its mark, and is old from
 * then on. Most collections take the old objects to be alive, and so visit only the young ones that survive.
 * A full collection clears all marks first.
 */
public final class Collector {
    private Collector() {}

    /** A collection is due after this many bytes, which fit in a cache, or after a share of a large heap. */
    private static final int MIN_ALLOWANCE = 2 << 20;
    private static final int ALLOWANCE_SHARE = 16;
    /** It is a full one once the old objects have grown by half since the last, and by at least this. */
    private static final int MIN_GROWTH = 4 << 20;
    /** A test that collects at every allocation makes one collection in so many a full one. */
    private static final int TEST_PERIOD = 7;

    /** How many bytes have been handed out since the last collection. */
    static int youngBytes;
    static int oldBytes;
    private static int oldBytesAfterFull;
    private static int collections;
    /** This is set while an exception is made. The calls that are failing have not saved their references. */
    static boolean suspended;

    /** Returns how much of the heap is taken, by garbage too. */
    public static int usedBytes() {
        return oldBytes + youngBytes;
    }

    static void collectIfDue() {
        if (suspended) {
            return;
        }
        if (Program.collectsAlways()) {
            collect(++collections % TEST_PERIOD == 0);
        } else if (youngBytes > Math.max(MIN_ALLOWANCE, oldBytes / ALLOWANCE_SHARE)) {
            collect(oldBytes - oldBytesAfterFull > Math.max(MIN_GROWTH, oldBytesAfterFull / 2));
        }
    }

    static void collect(boolean full) {
        int stackTop = Memory.stackTop();
        clearStaleSlots(stackTop);
        Marker.begin();
        if (full) {
            Marks.clear();
        } else {
            Cards.follow();
        }
        Cards.clear();
        for (int slot = STACK; slot < stackTop; slot += 4) {
            Marker.mark(Memory.getInt(slot));
        }
        for (int root = Layout.rootsStart; root < Layout.dataEnd; root += 4) {
            Marker.mark(Memory.getInt(Memory.getInt(root)));
        }
        Marker.finish();
        sweep(full);
    }

    /**
     * Frames are not cleared, which would cost every call. So a slot may hold an address from an earlier
     * call, and counts only if an object begins there now.
     */
    private static void clearStaleSlots(int stackTop) {
        for (int slot = STACK; slot < stackTop; slot += 4) {
            if (!isObject(Memory.getInt(slot))) {
                Memory.putInt(slot, 0);
            }
        }
    }

    private static boolean isObject(int address) {
        int page = address >>> PAGE_SHIFT;
        int offset = address & (PAGE - 1);
        int size = page >= Pages.first && page < Pages.end ? Pages.sizeAt(page) : Pages.FREE;
        if (size <= 0 || offset != 0 && (offset % size != 0 || offset + size > PAGE)) {
            return false;
        }
        // In any other page, a cell without a mark holds what is left of a dead object.
        return Marks.isSet(address) || Pages.isYoung(page) && Memory.getInt(address + CLASS) != 0;
    }

    /** Frees the pages without marks, and lists those with room. Their cells are linked only when they are needed. */
    private static void sweep(boolean full) {
        Memory.fill(FREE_CELLS, 0, MAX_CELL + 4);
        if (full) {
            Memory.fill(OPEN_PAGES, 0, MAX_CELL + 4);
            oldBytes = 0;
        }
        // Going down leaves the lowest pages first in their lists, which keeps the heap compact.
        for (int page = Pages.end - 1; page >= Pages.first; page--) {
            if (full ? Pages.sizeAt(page) > 0 : Pages.isYoung(page)) {
                sweepPage(page, full);
            }
        }
        youngBytes = 0;
        if (full) {
            oldBytesAfterFull = oldBytes;
        }
        Pages.searchFromStart();
    }

    private static void sweepPage(int page, boolean full) {
        int size = Pages.sizeAt(page);
        int count = Marks.countIn(page);
        Pages.setYoung(page, false);
        if (count == 0) {
            Pages.free(page);
            return;
        }
        if (size > MAX_CELL) {
            oldBytes += Pages.countFor(size) << PAGE_SHIFT;
            return;
        }
        oldBytes += count * size;
        // A page that is nearly full is not worth searching after every collection.
        int room = PAGE - count * size;
        if (room >= size && (full || room >= PAGE / 4)) {
            Pages.open(page);
        }
    }
}
