package gunheat.runtime;

/** System.arraycopy. */
public final class ArrayCopy {
    private ArrayCopy() {}

    public static void copy(Object from, int start, Object to, int at, int count) {
        Class<?> fromType = from.getClass();
        Class<?> toType = to.getClass();
        boolean ofReferences = from instanceof Object[];
        if (fromType == toType ? !fromType.isArray() : !(ofReferences && to instanceof Object[])) {
            throw new ArrayStoreException("arraycopy: cannot copy " + fromType.getName() + " into " + toType.getName());
        }
        if ((start | at | count) < 0 || count > Memory.lengthOf(from) - start || count > Memory.lengthOf(to) - at) {
            throw new ArrayIndexOutOfBoundsException(
                    "arraycopy: " + count + " elements from index " + start + " to index " + at + " are out of bounds");
        }
        if (fromType == toType || toType == Object[].class) {
            int shift = fromType.elementShift;
            int target = Memory.elementsOf(to) + (at << shift);
            Memory.copy(target, Memory.elementsOf(from) + (start << shift), count << shift);
            if (ofReferences && Cards.isOld(to)) {
                Cards.noteStores(target, count << shift);
            }
            return;
        }
        // Each store checks its element's type.
        for (int i = 0; i < count; i++) {
            ((Object[]) to)[at + i] = ((Object[]) from)[start + i];
        }
    }
}
