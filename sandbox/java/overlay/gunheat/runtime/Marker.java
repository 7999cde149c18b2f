package gunheat.runtime;

import static gunheat.runtime.Layout.CARD;
import static gunheat.runtime.Layout.CLASS;
import static gunheat.runtime.Layout.DATA;
import static gunheat.runtime.Layout.ELEMENTS;
import static gunheat.runtime.Layout.HASH;
import static gunheat.runtime.Layout.LENGTH;
import static gunheat.runtime.Layout.MARK_STACK;
import static gunheat.runtime.Layout.MEMORY_BYTES;
import static gunheat.runtime.Layout.PAGE_SHIFT;

/** Marks all that some objects lead to. It stops at any object that is marked already. */
final class Marker {
    private Marker() {}

    private static int heapStart;
    /** The end of the stack of objects that are marked, and whose fields have yet to be followed. */
    private static int top;
    private static boolean overflowed;

    static void begin() {
        heapStart = Pages.first << PAGE_SHIFT;
        top = MARK_STACK;
    }

    static void mark(int object) {
        // Null and the objects of the data lie before the heap.
        if (object < heapStart || !Marks.set(object)) {
            return;
        }
        // Nothing waits for the object's header, so the processor can fetch several at once.
        Memory.putInt(object + HASH, Memory.getInt(object + HASH) | Integer.MIN_VALUE);
        if (top == DATA) {
            overflowed = true;
            return;
        }
        int entry = top;
        Memory.putInt(entry + 4, Memory.getInt(object + CLASS));
        Memory.putInt(entry, object);
        top = entry + 8;
    }

    /** Marks what an object's fields point to. Of an array, it takes only the elements between two addresses. */
    static void followPart(int object, int from, int to) {
        int offsets = referenceOffsets(Memory.getInt(object + CLASS));
        if (offsets == 0) {
            followElements(object, from, to);
        } else {
            followFields(object, offsets);
        }
    }

    /** Returns the address of a class's list of offsets, or 0 for an array of references. */
    private static int referenceOffsets(int type) {
        return Memory.addressOf(Memory.classAt(type).referenceOffsets);
    }

    private static void followElements(int array, int from, int to) {
        int end = Math.min(to, array + ELEMENTS + 4 * Memory.getInt(array + LENGTH));
        for (int element = Math.max(from, array + ELEMENTS); element < end; element += 4) {
            mark(Memory.getInt(element));
        }
    }

    private static void followFields(int object, int offsets) {
        int end = offsets + ELEMENTS + 4 * Memory.getInt(offsets + LENGTH);
        for (int offset = offsets + ELEMENTS; offset < end; offset += 4) {
            mark(Memory.getInt(object + Memory.getInt(offset)));
        }
    }

    static void finish() {
        emptyStack();
        while (overflowed) {
            overflowed = false;
            followAllMarked();
        }
    }

    private static void emptyStack() {
        while (top > MARK_STACK) {
            top -= 8;
            int entry = top;
            int offsets = referenceOffsets(Memory.getInt(entry + 4));
            if (offsets == 0) {
                followElements(Memory.getInt(entry), 0, MEMORY_BYTES);
            } else {
                followFields(Memory.getInt(entry), offsets);
            }
        }
    }

    /** Finds the objects that were marked while the stack was full, by following every marked object again. */
    private static void followAllMarked() {
        for (int card = heapStart; card < Pages.end << PAGE_SHIFT; card += CARD) {
            for (long marks = Marks.ofCard(card); marks != 0; marks &= marks - 1) {
                followPart(card + 8 * Long.numberOfTrailingZeros(marks), 0, MEMORY_BYTES);
                emptyStack();
            }
        }
    }
}
