package gunheat.runtime;

import static gunheat.runtime.Layout.CLASS;
import static gunheat.runtime.Layout.DATA;
import static gunheat.runtime.Layout.ELEMENTS;
import static gunheat.runtime.Layout.LENGTH;
import static gunheat.runtime.Layout.MARK;
import static gunheat.runtime.Layout.MARK_STACK;
import static gunheat.runtime.Layout.MAX_CELL;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_MARKS;
import static gunheat.runtime.Layout.PAGE_SHIFT;
import static gunheat.runtime.Layout.RUNS;
import static gunheat.runtime.Layout.SPARE_RUNS;
import static gunheat.runtime.Layout.STACK;

/** Collects garbage by marking and sweeping. No object moves. */
public final class Collector {
    private Collector() {}

    /** A collection is due once as much has been allocated as the last one left, and at least this. */
    private static final int MIN_ALLOWANCE = 2 << 20;

    static int allocatedBytes;
    private static int liveBytes;
    /** This is set while an exception is made. The calls that are failing have not saved their references. */
    static boolean suspended;

    private static int heapStart;
    private static int markTop;
    private static boolean markStackOverflowed;

    /** Returns how much of the heap is taken, by garbage too. */
    public static int usedBytes() {
        return liveBytes + allocatedBytes;
    }

    static void collectIfDue() {
        boolean due = allocatedBytes > liveBytes && allocatedBytes > MIN_ALLOWANCE || Program.collectsAlways();
        if (due && !suspended) {
            collect();
        }
    }

    static void collect() {
        heapStart = Pages.first << PAGE_SHIFT;
        markTop = MARK_STACK;
        markFromStack();
        for (int root = Layout.rootsStart; root < Layout.dataEnd; root += 4) {
            mark(Memory.getInt(Memory.getInt(root)));
        }
        followMarked();
        while (markStackOverflowed) {
            markStackOverflowed = false;
            followAllMarked();
        }
        sweep();
    }

    /**
     * Frames are not cleared, which would cost every call. So a slot may hold an address from an earlier
     * call, and counts only if an object begins there now.
     */
    private static void markFromStack() {
        int top = Memory.stackTop();
        for (int slot = STACK; slot < top; slot += 4) {
            int address = Memory.getInt(slot);
            int page = address >>> PAGE_SHIFT;
            int size = page >= Pages.first && page < Pages.end ? Pages.sizeAt(page) : Pages.FREE;
            if (size > 0 && (address & (PAGE - 1)) % size == 0 && Memory.getInt(address + CLASS) != 0) {
                mark(address);
            }
        }
    }

    private static void mark(int object) {
        // Null and the objects of the data lie before the heap.
        if (object < heapStart) {
            return;
        }
        int word = Memory.getInt(object + MARK);
        if ((word & 1) != 0) {
            return;
        }
        Memory.putInt(object + MARK, word | 1);
        Memory.putByte(PAGE_MARKS + (object >>> PAGE_SHIFT), 1);
        if (markTop == DATA) {
            markStackOverflowed = true;
            return;
        }
        Memory.putInt(markTop, object);
        markTop += 4;
    }

    private static void followMarked() {
        while (markTop > MARK_STACK) {
            markTop -= 4;
            follow(Memory.getInt(markTop));
        }
    }

    private static void follow(int object) {
        int offsets = Memory.addressOf(Memory.classAt(Memory.getInt(object + CLASS)).referenceOffsets);
        if (offsets == 0) {
            int end = object + ELEMENTS + 4 * Memory.getInt(object + LENGTH);
            for (int element = object + ELEMENTS; element < end; element += 4) {
                mark(Memory.getInt(element));
            }
            return;
        }
        int end = offsets + ELEMENTS + 4 * Memory.getInt(offsets + LENGTH);
        for (int offset = offsets + ELEMENTS; offset < end; offset += 4) {
            mark(Memory.getInt(object + Memory.getInt(offset)));
        }
    }

    /** Finds the objects that were marked while the mark stack was full, by following every marked object again. */
    private static void followAllMarked() {
        for (int page = Pages.first; page < Pages.end; page++) {
            int size = Pages.sizeAt(page);
            int start = page << PAGE_SHIFT;
            for (int cell = start; size > 0 && (cell == start || cell + size <= start + PAGE); cell += size) {
                if (isMarked(cell)) {
                    follow(cell);
                    followMarked();
                }
            }
        }
    }

    /** The second word of a free run is the address of another, so its lowest bit is never set. */
    private static boolean isMarked(int cell) {
        return (Memory.getInt(cell + MARK) & 1) != 0;
    }

    private static void unmark(int object) {
        Memory.putInt(object + MARK, Memory.getInt(object + MARK) & -2);
    }

    private static void sweep() {
        Memory.fill(RUNS, 0, MARK_STACK - RUNS);
        liveBytes = 0;
        allocatedBytes = 0;
        // Going down leaves the lowest runs first in their lists, which keeps the heap compact.
        for (int page = Pages.end - 1; page >= Pages.first; page--) {
            int size = Pages.sizeAt(page);
            if (size <= 0) {
                continue;
            }
            if (Memory.getByte(PAGE_MARKS + page) == 0) {
                Pages.assign(page, Pages.countFor(size), Pages.FREE);
            } else if (size > MAX_CELL) {
                unmark(page << PAGE_SHIFT);
                liveBytes += Pages.countFor(size) << PAGE_SHIFT;
            } else {
                sweepCells(page << PAGE_SHIFT, size);
            }
            Memory.putByte(PAGE_MARKS + page, 0);
        }
        Pages.nextSingle = Pages.first;
        Pages.nextSeveral = Pages.first;
    }

    private static void sweepCells(int start, int size) {
        int end = start + PAGE / size * size;
        int live = 0;
        int cell = start;
        while (cell < end) {
            int run = cell;
            for (; cell < end && !isMarked(cell); cell += size) {
                Memory.putInt(cell + CLASS, 0);
            }
            if (cell > run) {
                Memory.putInt(run + Heap.NEXT_RUN, Memory.getInt(SPARE_RUNS + size));
                Memory.putInt(run + Heap.RUN_END, cell);
                Memory.putInt(SPARE_RUNS + size, run);
            }
            for (; cell < end && isMarked(cell); cell += size) {
                unmark(cell);
                live += size;
            }
        }
        liveBytes += live;
    }
}
