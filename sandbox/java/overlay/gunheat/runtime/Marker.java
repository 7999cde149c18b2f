package gunheat.runtime;

import static gunheat.runtime.Layout.CARD;
import static gunheat.runtime.Layout.CLASS;
import static gunheat.runtime.Layout.DATA;
import static gunheat.runtime.Layout.ELEMENTS;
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
        if (top == DATA) {
            overflowed = true;
            return;
        }
        Memory.putInt(top, object);
        top += 4;
    }

    /** Marks what an object's fields point to. Of an array, it takes only the elements between two addresses. */
    static void followPart(int object, int from, int to) {
        int offsets = Memory.addressOf(Memory.classAt(Memory.getInt(object + CLASS)).referenceOffsets);
        if (offsets == 0) {
            int end = Math.min(to, object + ELEMENTS + 4 * Memory.getInt(object + LENGTH));
            for (int element = Math.max(from, object + ELEMENTS); element < end; element += 4) {
                mark(Memory.getInt(element));
            }
            return;
        }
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
            top -= 4;
            followPart(Memory.getInt(top), 0, MEMORY_BYTES);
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
