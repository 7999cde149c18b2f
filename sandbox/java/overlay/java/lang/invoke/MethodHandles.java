package java.lang.invoke;

/** Only the handles of variables are here, which the library's concurrent classes need. */
public final class MethodHandles {
    private MethodHandles() {}

    public static final class Lookup {
        Lookup() {}

        /** The translator answers this, where the class and the name are literals. */
        public native VarHandle findVarHandle(Class<?> owner, String name, Class<?> type);
    }

    public static Lookup lookup() {
        return new Lookup();
    }

    public static Lookup privateLookupIn(Class<?> owner, Lookup caller) {
        return caller;
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        return VarHandle.ofElements();
    }
}
