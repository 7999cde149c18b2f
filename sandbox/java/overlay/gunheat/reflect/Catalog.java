package gunheat.reflect;

import java.util.HashMap;

/** Finds a class by its name, among those that the module has. */
public final class Catalog {
    private Catalog() {}

    private static final Class<?>[] PRIMITIVES = {
        boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class,
    };
    private static final int MAX_DIMENSIONS = 255;
    private static HashMap<String, Class<?>> foundForStreams;

    // The translator writes these two. Whatever they list becomes part of the module.
    private static native Class<?>[] ownClasses();

    private static native Class<?>[] streamClasses();

    public static Class<?> forName(String name) throws ClassNotFoundException {
        return find(name, ownClasses());
    }

    public static Class<?> forStream(String name) throws ClassNotFoundException {
        if (foundForStreams == null) {
            foundForStreams = new HashMap<>();
            foundForStreams.put("void", void.class);
            for (Class<?> primitive : PRIMITIVES) {
                foundForStreams.put(primitive.getName(), primitive);
            }
        }
        Class<?> type = foundForStreams.get(name);
        if (type == null) {
            type = find(name, streamClasses());
            foundForStreams.put(name, type);
        }
        return type;
    }

    private static Class<?> find(String name, Class<?>[] listed) throws ClassNotFoundException {
        int dimensions = 0;
        while (name.startsWith("[", dimensions)) {
            dimensions++;
        }
        Class<?> type = dimensions == 0 ? findPlain(name, listed) : findElement(name.substring(dimensions), listed);
        if (type == null || dimensions > MAX_DIMENSIONS) {
            throw new ClassNotFoundException(name);
        }
        for (int i = 0; i < dimensions; i++) {
            type = type.arrayType();
        }
        return type;
    }

    private static Class<?> findElement(String descriptor, Class<?>[] listed) {
        if (descriptor.startsWith("L") && descriptor.endsWith(";") && !descriptor.startsWith("L[")) {
            return findPlain(descriptor.substring(1, descriptor.length() - 1), listed);
        }
        for (Class<?> primitive : PRIMITIVES) {
            if (descriptor.length() == 1 && descriptor.charAt(0) == primitive.type) {
                return primitive;
            }
        }
        return null;
    }

    /** Looks at the listed classes, at all that the program makes instances of, and at their supertypes. */
    private static Class<?> findPlain(String name, Class<?>[] listed) {
        Class<?> found = null;
        for (int i = 0; found == null && i < listed.length; i++) {
            found = findAbove(name, listed[i]);
        }
        for (Class<?> type = Class.class; found == null && type != null; type = type.nextInstantiated) {
            found = findAbove(name, type);
        }
        return found;
    }

    private static Class<?> findAbove(String name, Class<?> type) {
        if (type == null || type.isPrimitive()) {
            return null;
        }
        if (type.getName().equals(name)) {
            return type;
        }
        Class<?> found = findAbove(name, type.isArray() ? type.getComponentType() : type.getSuperclass());
        for (int i = 0; found == null && i < type.interfaces.length; i++) {
            found = findAbove(name, type.interfaces[i]);
        }
        return found;
    }
}
