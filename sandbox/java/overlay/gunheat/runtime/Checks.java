package gunheat.runtime;

/** Tests that the translator leaves to Java code. */
public final class Checks {
    private Checks() {}

    /** Throws unless a value may be stored in an array of references. */
    public static void store(Object array, Object value) {
        if (value != null && array.getClass() != Object[].class && array.getClass().lastStored != value.getClass()) {
            storeAnotherClass(array.getClass(), value.getClass());
        }
    }

    private static void storeAnotherClass(Class<?> arrayType, Class<?> stored) {
        if (!arrayType.getComponentType().isAssignableFrom(stored)) {
            throw new ArrayStoreException(stored.getName());
        }
        arrayType.lastStored = stored;
    }

    /** Reports whether a boxed value matches a number in a switch on patterns. */
    public static boolean isNumber(Object value, int label) {
        if (value instanceof Character) {
            return (Character) value == label;
        }
        return value instanceof Number && ((Number) value).intValue() == label;
    }
}
