package gunheat.runtime;

import static gunheat.runtime.Layout.CLASS;
import static gunheat.runtime.Layout.ELEMENTS;
import static gunheat.runtime.Layout.HEADER;
import static gunheat.runtime.Layout.LENGTH;
import static gunheat.runtime.Layout.MARK;
import static gunheat.runtime.Layout.MAX_CELL;
import static gunheat.runtime.Layout.MEMORY_BYTES;
import static gunheat.runtime.Layout.PAGE;
import static gunheat.runtime.Layout.RUNS;
import static gunheat.runtime.Layout.SPARE_RUNS;

/**
 * Makes objects. A page holds cells of one size, and each size has a run of zeroed cells that are
 * handed out in order. Classes are passed as addresses here, which spares saving them for the collector.
 */
public final class Heap {
    private Heap() {}

    /** Up to this size, each multiple of 8 has cells of its own. */
    private static final int MAX_EXACT_CELL = 256;
    /** A free run has a class of 0 like any free cell, and then these two words. */
    static final int NEXT_RUN = 4;
    static final int RUN_END = 8;

    private static int lastHash = 0x2545f491;

    /** The translator calls this for new. The size is a multiple of 8, and at least 16. */
    static Object newObject(int type, int size) {
        int cell;
        if (size > MAX_EXACT_CELL) {
            cell = allocateRounded(size);
        } else {
            cell = Memory.getInt(RUNS + size);
            if (cell == Memory.getInt(RUNS + 4 + size) || Program.collectsAlways()) {
                cell = nextRun(size);
            }
            Memory.putInt(RUNS + size, cell + size);
        }
        Memory.putInt(cell + CLASS, type);
        return Memory.objectAt(cell);
    }

    /** The translator calls this for a new array, whose elements have 2 to the power of shift bytes. */
    static Object newArray(int type, int length, int shift) {
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
        if (length >= MEMORY_BYTES >> shift) {
            throw Failures.outOfMemory();
        }
        Object array = newObject(type, (ELEMENTS + (length << shift) + 7) & -8);
        Memory.putInt(Memory.addressOf(array) + LENGTH, length);
        return array;
    }

    private static int allocateRounded(int size) {
        if (size > MAX_CELL) {
            Collector.collectIfDue();
            return Pages.take(size);
        }
        // This is the largest cell of which a page holds as many.
        int cellSize = PAGE / (PAGE / size) & -8;
        int cell = Memory.getInt(RUNS + cellSize);
        if (cell == Memory.getInt(RUNS + 4 + cellSize) || Program.collectsAlways()) {
            cell = nextRun(cellSize);
        }
        Memory.putInt(RUNS + cellSize, cell + cellSize);
        return cell;
    }

    /** Finds a run of free cells for a size, and returns its start. */
    private static int nextRun(int cellSize) {
        Collector.collectIfDue();
        int run = Memory.getInt(SPARE_RUNS + cellSize);
        int end;
        if (run == 0) {
            run = Pages.take(cellSize);
            end = run + PAGE / cellSize * cellSize;
        } else {
            Memory.putInt(SPARE_RUNS + cellSize, Memory.getInt(run + NEXT_RUN));
            end = Memory.getInt(run + RUN_END);
            Memory.fill(run, 0, end - run);
            Collector.allocatedBytes += end - run;
        }
        Memory.putInt(RUNS + 4 + cellSize, end);
        return run;
    }

    /** Makes an instance without running a constructor. */
    public static Object newObjectOf(Class<?> type) {
        return newObject(Memory.addressOf(type), type.instanceBytes);
    }

    public static Object newArrayOf(Class<?> arrayType, int length) {
        return newArray(Memory.addressOf(arrayType), length, arrayType.elementShift);
    }

    /** Makes an array of arrays, with a length for each of its first dimensions. */
    public static Object newArrays(Class<?> arrayType, int[] lengths) {
        for (int length : lengths) {
            if (length < 0) {
                throw new NegativeArraySizeException(Integer.toString(length));
            }
        }
        return newDimension(arrayType, lengths, 0);
    }

    private static Object newDimension(Class<?> arrayType, int[] lengths, int dimension) {
        Object array = newArrayOf(arrayType, lengths[dimension]);
        for (int i = 0; dimension + 1 < lengths.length && i < lengths[dimension]; i++) {
            Object row = newDimension(arrayType.getComponentType(), lengths, dimension + 1);
            Memory.putInt(Memory.elementsOf(array) + 4 * i, Memory.addressOf(row));
        }
        return array;
    }

    /** Makes a shallow copy of an object or an array. */
    public static Object copyOf(Object original) {
        Class<?> type = original.getClass();
        Object copy;
        int size;
        if (type.isArray()) {
            int length = Memory.lengthOf(original);
            copy = newArrayOf(type, length);
            size = ELEMENTS + (length << type.elementShift);
        } else {
            copy = newObjectOf(type);
            size = type.instanceBytes;
        }
        copyBody(original, copy, size);
        return copy;
    }

    /** Copies a Class object, with the table of methods that follows its fields. */
    public static Class<?> copyOfClass(Class<?> original) {
        Object copy = newObject(Memory.addressOf(Class.class), original.classBytes);
        copyBody(original, copy, original.classBytes);
        return (Class<?>) copy;
    }

    private static void copyBody(Object from, Object to, int size) {
        Memory.copy(Memory.addressOf(to) + HEADER, Memory.addressOf(from) + HEADER, size - HEADER);
    }

    /** Gives each object, when it is first asked, the next number of a fixed sequence. */
    public static int identityHash(Object object) {
        int address = Memory.addressOf(object) + MARK;
        while (Memory.getInt(address) == 0) {
            // This is Marsaglia's xorshift generator.
            lastHash ^= lastHash << 13;
            lastHash ^= lastHash >>> 17;
            lastHash ^= lastHash << 5;
            Memory.putInt(address, lastHash << 1);
        }
        return Memory.getInt(address) >>> 1;
    }
}
