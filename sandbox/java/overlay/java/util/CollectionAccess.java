package java.util;

import jdk.internal.access.JavaUtilCollectionAccess;

/** Lets streams make unmodifiable lists without a copy. */
public final class CollectionAccess implements JavaUtilCollectionAccess {
    @Override
    public <E> List<E> listFromTrustedArray(Object[] elements) {
        return ImmutableCollections.listFromTrustedArray(elements);
    }

    @Override
    public <E> List<E> listFromTrustedArrayNullsAllowed(Object[] elements) {
        return ImmutableCollections.listFromTrustedArrayNullsAllowed(elements);
    }
}
