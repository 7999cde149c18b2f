package gunheat.reflect;

import gunheat.runtime.Invoker;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;

/** What reflection knows about a class. The translator gives values to the fields that the program reads. */
public final class Details {
    private Details() {}

    /** Only the program's own classes have members, annotations and invokers here. */
    public boolean own;
    public Field[] fields;
    public Method[] methods;
    public Constructor<?>[] constructors;
    public Annotation[] annotations;
    public Invoker defaultConstructor;
    public Invoker initializer;

    /** A member class is nested, and so are local and anonymous classes. */
    public boolean nested;
    public boolean member;
    public Class<?> enclosing;

    public TypeVariable<?>[] typeParameters;
    /** The superclass and then the interfaces. It is null if they are all plain classes. */
    public Type[] genericSupertypes;
}
