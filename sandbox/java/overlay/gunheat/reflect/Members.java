package gunheat.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;

/** Searches the fields, methods and constructors of a class. */
public final class Members {
    private Members() {}

    private static boolean isPublic(Member member) {
        return Modifier.isPublic(member.getModifiers());
    }

    public static Field[] publicFields(Class<?> type) {
        ArrayList<Field> found = new ArrayList<>();
        addFields(type, found);
        return found.toArray(new Field[0]);
    }

    private static void addFields(Class<?> type, ArrayList<Field> found) {
        for (Field field : type.details.fields) {
            if (isPublic(field) && !found.contains(field)) {
                found.add(field);
            }
        }
        for (Class<?> parent : type.interfaces) {
            addFields(parent, found);
        }
        if (type.getSuperclass() != null) {
            addFields(type.getSuperclass(), found);
        }
    }

    public static Method[] publicMethods(Class<?> type) {
        ArrayList<Method> found = new ArrayList<>();
        addMethods(type, true, found);
        return found.toArray(new Method[0]);
    }

    /** A method that is found first hides those that it overrides. An interface's static ones are not inherited. */
    private static void addMethods(Class<?> type, boolean withStatic, ArrayList<Method> found) {
        for (Method method : type.details.methods) {
            boolean shown = isPublic(method) && (withStatic || !Modifier.isStatic(method.getModifiers()));
            for (Method earlier : found) {
                boolean alike = matches(earlier, method.getName(), method.getParameterTypes());
                shown &= !alike || earlier.getReturnType() != method.getReturnType();
            }
            if (shown) {
                found.add(method);
            }
        }
        if (type.getSuperclass() != null) {
            addMethods(type.getSuperclass(), true, found);
        }
        for (Class<?> parent : type.interfaces) {
            addMethods(parent, false, found);
        }
    }

    public static Constructor<?>[] publicConstructors(Class<?> type) {
        ArrayList<Constructor<?>> found = new ArrayList<>();
        for (Constructor<?> constructor : type.details.constructors) {
            if (isPublic(constructor)) {
                found.add(constructor);
            }
        }
        return found.toArray(new Constructor<?>[0]);
    }

    public static Field field(Class<?> type, Field[] fields, String name) throws NoSuchFieldException {
        for (Field field : fields) {
            if (name.equals(field.getName())) {
                return field;
            }
        }
        throw new NoSuchFieldException(name + excuse(type));
    }

    /** The name of a constructor is null. Of two methods that match, the one that is not a bridge is found. */
    public static <E extends Executable> E executable(Class<?> type, E[] candidates, String name, Class<?>[] parameters)
            throws NoSuchMethodException {
        Class<?>[] wanted = parameters == null ? new Class<?>[0] : parameters;
        E found = null;
        for (E candidate : candidates) {
            if (matches(candidate, name, wanted) && (found == null || found.isSynthetic())) {
                found = candidate;
            }
        }
        if (found == null) {
            String method = type.getName() + "." + (name == null ? "<init>" : name);
            throw new NoSuchMethodException(method + "(" + Types.join(wanted, ",") + ")" + excuse(type));
        }
        return found;
    }

    private static boolean matches(Executable candidate, String name, Class<?>[] parameters) {
        return (name == null || name.equals(candidate.getName()))
                && Arrays.equals(candidate.getParameterTypes(), parameters);
    }

    /** Returns what to add to the message about a member that a class does not show. */
    public static String excuse(Class<?> type) {
        return type.details.own ? "" : " (reflection shows the members of a robot's own classes only)";
    }
}
