package java.util.concurrent;

import gunheat.runtime.Comparables;

class ConcurrentHashMapPatch {
    static Class<?> comparableClassFor(Object key) {
        return Comparables.classOf(key);
    }

    static int compareComparables(Class<?> type, Object key, Object other) {
        return Comparables.compare(type, key, other);
    }
}
