package gunheat.runtime;

/** Where things are in memory. The translator reads these numbers too. */
public final class Layout {
    private Layout() {}

    /** An object begins with the address of its Class. */
    public static final int CLASS = 0;
    /** The next word has the collector's mark in its lowest bit, and the identity hash above that. */
    public static final int MARK = 4;
    public static final int HEADER = 8;
    public static final int LENGTH = 8;
    public static final int ELEMENTS = 16;

    /** The most memory that a program may use. */
    public static final int MEMORY_BYTES = 256 << 20;
    /** The heap is handed out in pages of this size. */
    static final int PAGE = 8192;
    static final int PAGE_SHIFT = 13;
    static final int PAGES = MEMORY_BYTES / PAGE;
    /** A larger object has pages to itself. */
    static final int MAX_CELL = PAGE / 2;

    /** All before this stays zero, so that reading a length or a class through null gives 0. */
    static final int STACK = 1024;
    /** A recursive call beyond this throws. The room after it is for calls that are not recursive. */
    static final int STACK_LIMIT = 1 << 20;
    /** An int for each page: 0 if it is free, the size of its cells, the size of a large object, or -1 inside one. */
    static final int PAGE_SIZES = STACK_LIMIT + (256 << 10);
    /** A byte for each page, which a collection sets if the page holds a live object. */
    static final int PAGE_MARKS = PAGE_SIZES + 4 * PAGES;
    /** Two ints at the offset of each cell size: the next free cell, and the end of its run. */
    static final int RUNS = PAGE_MARKS + PAGES;
    /** An int at the offset of each cell size: the first of the other runs of free cells. */
    static final int SPARE_RUNS = RUNS + PAGE;
    /** The objects that are marked, and whose fields have yet to be followed. */
    static final int MARK_STACK = SPARE_RUNS + PAGE;
    static final int DATA = MARK_STACK + (256 << 10);

    /** The data ends with the addresses of its references to the heap. The translator sets these two. */
    public static int rootsStart;
    static int dataEnd;
    /** The addresses of the string literals come before those, if the program reads this. */
    public static int literalsStart;

    // A failure is the address of its site, times FAILURE_KINDS, plus one of these kinds.
    static final int CALL = 0;
    static final int THROW = 1;
    static final int NULL_POINTER = 2;
    static final int OUT_OF_BOUNDS = 3;
    static final int DIVISION_BY_ZERO = 4;
    static final int BAD_CAST = 5;
    static final int STACK_OVERFLOW = 6;
    static final int FAILURE_KINDS = 8;
}
