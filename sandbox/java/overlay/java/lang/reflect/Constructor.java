package java.lang.reflect;

import gunheat.runtime.Invoker;

public final class Constructor<T> extends Executable {
    /** It is null for an abstract class. */
    private Invoker construct;

    private Constructor() {}

    @Override
    @SuppressWarnings("unchecked")
    public Class<T> getDeclaringClass() {
        return (Class<T>) declaringClass;
    }

    @Override
    public String getName() {
        return declaringClass.getName();
    }

    @SuppressWarnings("unchecked")
    public T newInstance(Object... arguments)
            throws InstantiationException, IllegalAccessException, InvocationTargetException {
        if (Enum.class.isAssignableFrom(declaringClass)) {
            throw new IllegalArgumentException("an enum has only its constants");
        }
        if (construct == null) {
            throw new InstantiationException(getName());
        }
        return (T) run(construct, null, arguments);
    }

    @Override
    public String toString() {
        return modifierWords(Modifier.constructorModifiers()) + getName() + parameterList();
    }
}
