package java.lang.reflect;

import gunheat.reflect.Annotations;
import java.lang.annotation.Annotation;

/**
 * A field, a method or a constructor. The translator makes one object for each, and gives values to the
 * fields that the program reads. Private members are open to all: a module holds only one program.
 */
public class AccessibleObject implements AnnotatedElement {
    private static final int SYNTHETIC = 0x1000;

    Class<?> declaringClass;
    String name;
    int modifiers;
    private Annotation[] annotations;
    boolean accessible;

    AccessibleObject() {}

    public static void setAccessible(AccessibleObject[] members, boolean accessible) {
        for (AccessibleObject member : members) {
            member.accessible = accessible;
        }
    }

    public void setAccessible(boolean wanted) {
        accessible = wanted;
    }

    public final boolean trySetAccessible() {
        accessible = true;
        return true;
    }

    public boolean isAccessible() {
        return accessible;
    }

    public final boolean canAccess(Object receiver) {
        return true;
    }

    public Class<?> getDeclaringClass() {
        return declaringClass;
    }

    public String getName() {
        return name;
    }

    public int getModifiers() {
        return modifiers;
    }

    public boolean isSynthetic() {
        return (modifiers & SYNTHETIC) != 0;
    }

    @Override
    public <A extends Annotation> A getAnnotation(Class<A> type) {
        return Annotations.find(annotations, type);
    }

    @Override
    public Annotation[] getAnnotations() {
        return annotations.clone();
    }

    @Override
    public Annotation[] getDeclaredAnnotations() {
        return annotations.clone();
    }

    final void checkReceiver(Object receiver) {
        if (!declaringClass.isAssignableFrom(receiver.getClass())) {
            throw new IllegalArgumentException("the object is not an instance of " + declaringClass.getName());
        }
    }

    /** Returns the words for some of the modifiers, with a space after each. */
    final String modifierWords(int shown) {
        return (modifiers & shown) == 0 ? "" : Modifier.toString(modifiers & shown) + " ";
    }
}
