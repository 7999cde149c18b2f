package java.lang.reflect;

import gunheat.runtime.Invoker;

public final class Method extends Executable {
    private static final int BRIDGE = 0x40;

    private Class<?> returnType;
    private Invoker call;

    private Method() {}

    public Class<?> getReturnType() {
        return returnType;
    }

    public boolean isBridge() {
        return (modifiers & BRIDGE) != 0;
    }

    public boolean isDefault() {
        return declaringClass.isInterface()
                && (modifiers & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.PUBLIC)) == Modifier.PUBLIC;
    }

    public Object invoke(Object receiver, Object... arguments)
            throws IllegalAccessException, InvocationTargetException {
        if (Modifier.isStatic(modifiers)) {
            return run(call, null, arguments);
        }
        checkReceiver(receiver);
        return run(call, receiver, arguments);
    }

    @Override
    public String toString() {
        return modifierWords(Modifier.methodModifiers()) + (isDefault() ? "default " : "") + returnType.getTypeName()
                + " " + declaringClass.getName() + "." + name + parameterList();
    }
}
