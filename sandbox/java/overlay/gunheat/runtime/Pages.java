package gunheat.runtime;

import static gunheat.runtime.Layout.MEMORY_BYTES;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_SHIFT;
import static gunheat.runtime.Layout.PAGE_SIZES;

/** Hands out the heap's pages, and grows the memory. A page's number is its address divided by its size. */
final class Pages {
    private Pages() {}

    static final int FREE = 0;
    static final int INSIDE_LARGE_OBJECT = -1;
    /** WebAssembly's own pages are this many of ours. */
    private static final int GROWTH_UNIT = 65536 / PAGE;
    private static final int MIN_GROWTH = 4 * GROWTH_UNIT;
    /** So many pages are kept back for making exceptions, OutOfMemoryError among them. */
    private static final int RESERVE = 128;

    /** The heap is the pages from first up to end. */
    static int first;
    static int end;
    /** The searches for one page and for several go on from here. A collection sets them back. */
    static int nextSingle;
    static int nextSeveral;

    static void start() {
        first = (Layout.dataEnd + PAGE - 1) >> PAGE_SHIFT;
        end = Memory.grow(0) * GROWTH_UNIT;
        nextSingle = first;
        nextSeveral = first;
    }

    static int sizeAt(int page) {
        return Memory.getInt(PAGE_SIZES + 4 * page);
    }

    /** Records what some pages hold, from a first one on. */
    static void assign(int page, int count, int size) {
        Memory.fill(PAGE_SIZES + 4 * page, size == FREE ? FREE : INSIDE_LARGE_OBJECT, 4 * count);
        Memory.putInt(PAGE_SIZES + 4 * page, size);
    }

    static int countFor(int size) {
        return (size + PAGE - 1) >> PAGE_SHIFT;
    }

    /** Returns the address of a zeroed page for cells of a size, or of enough pages for a large object. */
    static int take(int size) {
        int count = countFor(size);
        int page = find(count);
        if (page == 0 && !Collector.suspended) {
            Collector.collect();
            page = find(count);
        }
        if (page == 0) {
            throw Failures.outOfMemory();
        }
        assign(page, count, size);
        Memory.fill(page << PAGE_SHIFT, 0, count << PAGE_SHIFT);
        Collector.allocatedBytes += count << PAGE_SHIFT;
        return page << PAGE_SHIFT;
    }

    /** Returns the first of so many free pages in a row, or 0. */
    private static int find(int count) {
        int limit = MEMORY_BYTES / PAGE - (Collector.suspended ? 0 : RESERVE);
        int start = count == 1 ? nextSingle : nextSeveral;
        for (int page = start; page < start + count && page < end; page++) {
            if (sizeAt(page) != FREE) {
                start = page + 1;
            }
        }
        if (start + count > limit || start + count > end && !growTo(start + count)) {
            return 0;
        }
        if (count == 1) {
            nextSingle = start + 1;
        } else {
            nextSeveral = start + count;
        }
        return start;
    }

    private static boolean growTo(int neededEnd) {
        int newEnd = (neededEnd + MIN_GROWTH - 1) / MIN_GROWTH * MIN_GROWTH;
        if (Memory.grow((newEnd - end) / GROWTH_UNIT) < 0) {
            return false;
        }
        end = newEnd;
        return true;
    }
}
