package java.io;

import gunheat.runtime.Memory;

/** Numbers the objects that a stream has written. Objects never move, so their addresses serve as hashes. */
final class Handles {
    private Object[] objects = new Object[32];
    private int[] numbers = new int[32];
    private int count;

    /** Gives an object the next number. Null only uses the number up. */
    void add(Object object) {
        if (2 * count >= objects.length) {
            Object[] oldObjects = objects;
            int[] oldNumbers = numbers;
            objects = new Object[2 * oldObjects.length];
            numbers = new int[objects.length];
            for (int i = 0; i < oldObjects.length; i++) {
                put(oldObjects[i], oldNumbers[i]);
            }
        }
        put(object, count++);
    }

    private void put(Object object, int number) {
        if (object != null) {
            int slot = slotOf(object);
            objects[slot] = object;
            numbers[slot] = number;
        }
    }

    /** Returns -1 for an object that has no number. */
    int find(Object object) {
        int slot = slotOf(object);
        return objects[slot] == null ? -1 : numbers[slot];
    }

    private int slotOf(Object object) {
        int mask = objects.length - 1;
        int slot = Memory.addressOf(object) * 0x9E3779B1 >>> 8 & mask;
        while (objects[slot] != null && objects[slot] != object) {
            slot = slot + 1 & mask;
        }
        return slot;
    }
}
