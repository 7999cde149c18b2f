package gunheat.runtime;

/** Orders the keys in a crowded bin of a hash table. The library reads generic signatures to see if it may. */
public final class Comparables {
    private Comparables() {}

    /** Returns a key's class, if that itself implements Comparable, or else null. */
    public static Class<?> classOf(Object key) {
        for (Class<?> implemented : key.getClass().getInterfaces()) {
            if (implemented == Comparable.class) {
                return key.getClass();
            }
        }
        return null;
    }

    /** Returns 0 for two keys that have no order. */
    @SuppressWarnings("unchecked")
    public static int compare(Class<?> type, Object key, Object other) {
        try {
            return other != null && other.getClass() == type ? ((Comparable<Object>) key).compareTo(other) : 0;
        } catch (ClassCastException comparesWithAnotherType) {
            return 0;
        }
    }
}
