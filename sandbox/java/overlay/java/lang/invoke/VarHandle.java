package java.lang.invoke;

import gunheat.runtime.Failures;
import gunheat.runtime.Layout;
import gunheat.runtime.Memory;

/** Says where a variable is. The translator turns the library's accesses into calls of Unsafe with these offsets. */
public final class VarHandle {
    private final long offset;

    private VarHandle(long offset) {
        this.offset = offset;
    }

    static VarHandle ofField(long offset) {
        return new VarHandle(offset);
    }

    static VarHandle ofElements() {
        return new VarHandle(Layout.ELEMENTS);
    }

    long offsetOfField(Object object) {
        if (object == null) {
            throw new NullPointerException();
        }
        return offset;
    }

    long offsetOfElement(Object array, int index) {
        int shift = array.getClass().elementShift;
        if (index < 0 || index >= Memory.lengthOf(array)) {
            throw new ArrayIndexOutOfBoundsException(Failures.outOfBounds(index, Memory.lengthOf(array)));
        }
        return offset + (index << shift);
    }

    public static void fullFence() {}

    public static void acquireFence() {}

    public static void releaseFence() {}

    public static void loadLoadFence() {}

    public static void storeStoreFence() {}
}
