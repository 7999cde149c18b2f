package java.io;

import java.lang.reflect.Field;

/** A field as a stream holds it. */
public class ObjectStreamField implements Comparable<Object> {
    private final String name;
    final String descriptor;
    private final Class<?> type;
    private final boolean unshared;
    /** The field of the local class that holds the value, or null. */
    Field bound;

    public ObjectStreamField(String name, Class<?> type) {
        this(name, type, false);
    }

    public ObjectStreamField(String name, Class<?> type, boolean unshared) {
        this(name, type.descriptorString(), type, unshared);
    }

    ObjectStreamField(String name, String descriptor, Class<?> type, boolean unshared) {
        this.name = name.toString();
        this.descriptor = descriptor;
        this.type = type;
        this.unshared = unshared;
    }

    public String getName() {
        return name;
    }

    public Class<?> getType() {
        return type == null ? Object.class : type;
    }

    public char getTypeCode() {
        return descriptor.charAt(0);
    }

    public String getTypeString() {
        return isPrimitive() ? null : descriptor;
    }

    public boolean isPrimitive() {
        return descriptor.length() == 1;
    }

    public boolean isUnshared() {
        return unshared;
    }

    /** A stream has the primitive fields first, and each kind in the order of their names. */
    @Override
    public int compareTo(Object object) {
        ObjectStreamField other = (ObjectStreamField) object;
        if (isPrimitive() != other.isPrimitive()) {
            return isPrimitive() ? -1 : 1;
        }
        return name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return descriptor + " " + name;
    }
}
