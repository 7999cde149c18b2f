package gunheat.runtime;

import static gunheat.runtime.Layout.MEMORY_BYTES;
import static gunheat.runtime.Layout.NEXT_FREE;
import static gunheat.runtime.Layout.OPEN_PAGES;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.PAGE_LINKS;
import static gunheat.runtime.Layout.PAGE_SHIFT;
import static gunheat.runtime.Layout.PAGE_SIZES;
import static gunheat.runtime.Layout.YOUNG_PAGES;

/** Hands out the heap's pages, and grows the memory. A page's number is its address divided by its size. */
final class Pages {
    private Pages() {}

    static final int FREE = 0;
    private static final int INSIDE_LARGE_OBJECT = -1;
    /** WebAssembly's own pages are this many of ours. */
    private static final int GROWTH_UNIT = 65536 / PAGE;
    private static final int MIN_GROWTH = 4 * GROWTH_UNIT;
    /** So many pages are kept back for making exceptions, OutOfMemoryError among them. */
    private static final int RESERVE = 64;
    /** The last page of memory stays unused, since the translator's code may read a page ahead of any object. */
    private static final int SLACK = 1;
    /** The stack of marked objects is empty between collections. */
    private static final int DUMMY_CELL = Layout.MARK_STACK;

    /** The heap is the pages from first up to end. */
    static int first;
    static int end;
    /** The searches for one page and for several go on from here. A collection sets them back. */
    private static int nextSingle;
    private static int nextSeveral;

    static void start() {
        first = (Layout.dataEnd + PAGE - 1) >> PAGE_SHIFT;
        // The data may reach into the last page, and the heap is then empty.
        end = Math.max(first, Memory.grow(0) * GROWTH_UNIT - SLACK);
        searchFromStart();
    }

    static void searchFromStart() {
        nextSingle = first;
        nextSeveral = first;
    }

    static int sizeAt(int page) {
        return Memory.getInt(PAGE_SIZES + 4 * page);
    }

    static int countFor(int size) {
        return (size + PAGE - 1) >> PAGE_SHIFT;
    }

    static boolean isYoung(int page) {
        return Memory.getByte(YOUNG_PAGES + page) != 0;
    }

    static void setYoung(int page, boolean young) {
        Memory.putByte(YOUNG_PAGES + page, young ? 1 : 0);
    }

    /** Frees a page of cells, or all the pages of a large object. */
    static void free(int page) {
        for (int i = countFor(sizeAt(page)) - 1; i >= 0; i--) {
            Memory.putInt(PAGE_SIZES + 4 * (page + i), FREE);
        }
    }

    /** Lists a page as one that has free cells. */
    static void open(int page) {
        int list = OPEN_PAGES + sizeAt(page);
        Memory.putInt(PAGE_LINKS + 4 * page, Memory.getInt(list));
        Memory.putInt(list, page);
    }

    /** Finds a page with free cells of a size, links them, and returns the first. The translator calls this too. */
    static int refill(int size) {
        Collector.collectIfDue();
        int cell = linkCellsOfNextPage(size);
        if (cell == 0 && !Collector.suspended) {
            Collector.collect(true);
            cell = linkCellsOfNextPage(size);
        }
        if (cell == 0) {
            throw Failures.outOfMemory();
        }
        if (Program.collectsAlways() && !Collector.suspended) {
            Memory.putInt(cell + NEXT_FREE, 0);
        }
        return cell;
    }

    /** Returns 0 if no page is left. */
    private static int linkCellsOfNextPage(int size) {
        int page = Memory.getInt(OPEN_PAGES + size);
        if (page == 0) {
            page = take(size);
            return page == 0 ? 0 : linkAllCells(page << PAGE_SHIFT, size);
        }
        Memory.putInt(OPEN_PAGES + size, Memory.getInt(PAGE_LINKS + 4 * page));
        setYoung(page, true);
        // The sweep will count the page's old objects again.
        int oldBytes = Marks.countIn(page) * size;
        Collector.oldBytes -= oldBytes;
        Collector.youngBytes += PAGE - oldBytes;
        return linkUnmarkedCells(page << PAGE_SHIFT, size);
    }

    private static int linkAllCells(int start, int size) {
        int next = 0;
        for (int cell = lastCell(start, size); cell >= start; cell -= size) {
            link(cell, next);
            next = cell;
        }
        return next;
    }

    /** No processor could guess which cells are marked, so this takes no branch: it links a dummy in their place. */
    private static int linkUnmarkedCells(int start, int size) {
        int next = 0;
        for (int cell = lastCell(start, size); cell >= start; cell -= size) {
            int marked = -Marks.bit(cell);
            link(cell & ~marked | DUMMY_CELL & marked, next);
            next = cell & ~marked | next & marked;
        }
        return next;
    }

    private static int lastCell(int start, int size) {
        return start + (PAGE / size - 1) * size;
    }

    /** The same store clears the cell's class. */
    private static void link(int cell, int next) {
        Memory.putLong(cell, (long) next << 8 * NEXT_FREE);
    }

    /** Returns the address of enough pages for a large object. */
    static int takeLarge(int size) {
        Collector.collectIfDue();
        int page = take(size);
        if (page == 0 && !Collector.suspended) {
            Collector.collect(true);
            page = take(size);
        }
        if (page == 0) {
            throw Failures.outOfMemory();
        }
        return page << PAGE_SHIFT;
    }

    /** Returns a page for cells of a size, or the first of enough pages for a large object, or 0. */
    private static int take(int size) {
        int count = countFor(size);
        int page = find(count);
        if (page == 0) {
            return 0;
        }
        Memory.putInt(PAGE_SIZES + 4 * page, size);
        for (int i = 1; i < count; i++) {
            Memory.putInt(PAGE_SIZES + 4 * (page + i), INSIDE_LARGE_OBJECT);
        }
        setYoung(page, true);
        Collector.youngBytes += count << PAGE_SHIFT;
        return page;
    }

    /** Returns the first of so many free pages in a row, or 0. */
    private static int find(int count) {
        int limit = MEMORY_BYTES / PAGE - (Collector.suspended ? SLACK : RESERVE);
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
        int pages = (neededEnd + SLACK + MIN_GROWTH - 1) / MIN_GROWTH * MIN_GROWTH;
        if (Memory.grow(pages / GROWTH_UNIT - Memory.grow(0)) < 0) {
            return false;
        }
        end = pages - SLACK;
        return true;
    }
}
