package gunheat.runtime;

/** Where things are in memory. The translator reads these numbers too. */
public final class Layout {
    private Layout() {}

    /** An object begins with the address of its Class. */
    public static final int CLASS = 0;
    /** The next word has the identity hash, or 0 until that is asked for. Its sign is set once the object is old. */
    static final int HASH = 4;
    /** A free cell has a class of 0, and then the address of the next free cell. */
    static final int NEXT_FREE = 4;
    public static final int HEADER = 8;
    public static final int LENGTH = 8;
    public static final int ELEMENTS = 16;

    /** The most memory that a program may use. */
    public static final int MEMORY_BYTES = 256 << 20;
    /** The heap is handed out in pages of this size. With smaller ones, arrays of a few kilobytes waste too much. */
    static final int PAGE = 16384;
    static final int PAGE_SHIFT = 14;
    static final int PAGES = MEMORY_BYTES / PAGE;
    /** A larger object has pages to itself. */
    static final int MAX_CELL = PAGE / 2;
    /** Up to this size, each multiple of 8 has cells of its own. */
    static final int MAX_EXACT_CELL = 256;
    /** Each page is divided into cards of this size. */
    static final int CARD = 512;
    static final int CARD_SHIFT = 9;

    /** All before this stays zero, so that reading a length, a class or a field through null gives 0. */
    static final int STACK = PAGE;
    /** A recursive call beyond this throws. The room after it is for calls that are not recursive. */
    static final int STACK_LIMIT = 1 << 20;
    /** An int for each page: 0 if it is free, the size of its cells, the size of a large object, or -1 inside one. */
    static final int PAGE_SIZES = STACK_LIMIT + (256 << 10);
    /** An int for each page that has free cells: the next such page with cells of the same size. */
    static final int PAGE_LINKS = PAGE_SIZES + 4 * PAGES;
    /** A byte for each page, which is set if objects have been made there since the last collection. */
    static final int YOUNG_PAGES = PAGE_LINKS + 4 * PAGES;
    /** A byte for each card, which is set if a reference has been stored there since the last collection. */
    static final int CARDS = YOUNG_PAGES + PAGES;
    /** A bit for every 8 bytes of memory, which is set if an object that has survived a collection begins there. */
    static final int MARKS = CARDS + MEMORY_BYTES / CARD;
    /** An int at the offset of each cell size: the first free cell of the page that is being used up. */
    static final int FREE_CELLS = MARKS + MEMORY_BYTES / 64;
    /** An int at the offset of each cell size: the first of the other pages that have free cells. */
    static final int OPEN_PAGES = FREE_CELLS + PAGE;
    /** The objects that are marked, and whose fields have yet to be followed, each with its class. */
    static final int MARK_STACK = OPEN_PAGES + PAGE;
    static final int DATA = MARK_STACK + (1 << 20);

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
