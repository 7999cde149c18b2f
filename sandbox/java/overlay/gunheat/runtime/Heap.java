package gunheat.runtime;

import static gunheat.runtime.Layout.CLASS;
import static gunheat.runtime.Layout.ELEMENTS;
import static gunheat.runtime.Layout.FREE_CELLS;
import static gunheat.runtime.Layout.HASH;
import static gunheat.runtime.Layout.HEADER;
import static gunheat.runtime.Layout.LENGTH;
import static gunheat.runtime.Layout.MAX_CELL;
import static gunheat.runtime.Layout.MAX_EXACT_CELL;
import static gunheat.runtime.Layout.MEMORY_BYTES;
import static gunheat.runtime.Layout.NEXT_FREE;
import static gunheat.runtime.Layout.PAGE;

/**
 * Makes objects. A page holds cells of one size, and each size has a list of free cells.
 * Classes are passed as addresses here, which spares saving them for the collector.
 */
public final class Heap {
    private Heap() {}

    /** The start of memory is all zeros. Copying them is much quicker than wazero's way of filling. */
    private static final int ZEROS = 0;

    private static int lastHash = 0x2545f491;

    /**
     * The translator calls this for new, or in busy code writes out the same steps. The size is a multiple of 8,
     * and at least 16.
     */
    static Object newObject(int type, int size) {
        int cell;
        if (size > MAX_EXACT_CELL) {
            cell = allocateRounded(size);
        } else {
            cell = takeCell(size);
            clear(cell, size);
        }
        Memory.putLong(cell + CLASS, type);
        return Memory.objectAt(cell);
    }

    private static int takeCell(int size) {
        int cell = Memory.getInt(FREE_CELLS + size);
        if (cell == 0) {
            cell = Pages.refill(size);
        }
        Memory.putInt(FREE_CELLS + size, Memory.getInt(cell + NEXT_FREE));
        return cell;
    }

    /** Clears all after the header. A small cell is cleared from both ends, with stores that may overlap. */
    private static void clear(int cell, int size) {
        if (size > 64) {
            Memory.copy(cell, ZEROS, size);
            return;
        }
        Memory.putLong(cell + 8, 0);
        int last = cell + (size - 32);
        Memory.putLong(last + 24, 0);
        Memory.putLong(last + 16, 0);
        if (size > 32) {
            Memory.putLong(cell + 16, 0);
            Memory.putLong(cell + 24, 0);
            Memory.putLong(last + 8, 0);
            Memory.putLong(last, 0);
        }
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
            int start = Pages.takeLarge(size);
            Memory.fill(start, 0, size);
            return start;
        }
        // This is the largest cell of which a page holds as many.
        int cell = takeCell(PAGE / (PAGE / size) & -8);
        Memory.copy(cell, ZEROS, size);
        return cell;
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
            Cards.putReference(Memory.elementsOf(array) + 4 * i, row);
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
        int address = Memory.addressOf(object) + HASH;
        while ((Memory.getInt(address) & Integer.MAX_VALUE) == 0) {
            // This is Marsaglia's xorshift generator.
            lastHash ^= lastHash << 13;
            lastHash ^= lastHash >>> 17;
            lastHash ^= lastHash << 5;
            Memory.putInt(address, Memory.getInt(address) | lastHash & Integer.MAX_VALUE);
        }
        return Memory.getInt(address) & Integer.MAX_VALUE;
    }
}
