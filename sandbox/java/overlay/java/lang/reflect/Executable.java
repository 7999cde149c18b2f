package java.lang.reflect;

import gunheat.reflect.Boxes;
import gunheat.reflect.Types;
import gunheat.runtime.Invoker;

public abstract class Executable extends AccessibleObject implements Member {
    private static final int VARARGS = 0x80;

    private Class<?>[] parameterTypes;

    Executable() {}

    public Class<?>[] getParameterTypes() {
        return parameterTypes.clone();
    }

    public int getParameterCount() {
        return parameterTypes.length;
    }

    public boolean isVarArgs() {
        return (modifiers & VARARGS) != 0;
    }

    /** The receiver is null if there is none. */
    final Object run(Invoker invoker, Object receiver, Object[] arguments) throws InvocationTargetException {
        if ((arguments == null ? 0 : arguments.length) != parameterTypes.length) {
            throw new IllegalArgumentException("wrong number of arguments");
        }
        int first = receiver == null ? 0 : 1;
        Object[] all = new Object[1 + parameterTypes.length];
        all[0] = receiver;
        for (int i = 0; i < parameterTypes.length; i++) {
            all[first + i] = Boxes.convert(arguments[i], parameterTypes[i]);
        }
        try {
            return invoker.invoke(all);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    final String parameterList() {
        return "(" + Types.join(parameterTypes, ",") + ")";
    }
}
