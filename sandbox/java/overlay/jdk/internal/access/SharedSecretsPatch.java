package jdk.internal.access;

import java.util.CollectionAccess;

/** A JVM fills these in as it starts, or finds them by reflection. */
final class SharedSecretsPatch {
    public static JavaLangAccess getJavaLangAccess() {
        return LangAccess.INSTANCE;
    }

    public static JavaUtilCollectionAccess getJavaUtilCollectionAccess() {
        return new CollectionAccess();
    }

    /** No filter limits the arrays that a stream may ask for. */
    public static JavaObjectInputStreamAccess getJavaObjectInputStreamAccess() {
        return (stream, arrayType, length) -> {};
    }
}
