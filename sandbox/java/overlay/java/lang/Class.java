package java.lang;

import gunheat.reflect.Annotations;
import gunheat.reflect.Catalog;
import gunheat.reflect.Details;
import gunheat.reflect.Members;
import gunheat.reflect.SerialForm;
import gunheat.runtime.Heap;
import gunheat.runtime.Invoker;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The translator makes each of these, and gives values to the fields that the program reads. A table
 * of methods follows the fields. The public fields are for the runtime.
 */
public final class Class<T> implements Serializable, Type, GenericDeclaration {
    private static final long serialVersionUID = 3206093459760846163L;
    private static final int INTERFACE = 0x200;
    private static final int SYNTHETIC = 0x1000;
    private static final int ANNOTATION = 0x2000;
    private static final int ENUM = 0x4000;

    /** Casts test this number. */
    private int id;
    /** The size of this object, with its table. */
    public int classBytes;
    public int instanceBytes;
    /** An array's elements have 2 to the power of this many bytes. */
    public int elementShift;
    /** Where an instance has references. It is null for an array of references. */
    public int[] referenceOffsets;
    /** The class that an array type last accepted, which spares testing it again. */
    public transient Class<?> lastStored;
    /** The letter of a primitive type's descriptor, or L. */
    public char type;
    public Class<?>[] interfaces;
    /** Links the classes that the program makes instances of, from Class itself on. */
    public Class<?> nextInstantiated;
    public transient Details details;
    /** It is null unless the class can be serialized. */
    public transient SerialForm serialForm;

    private String name;
    private String simpleName;
    private int modifiers;
    private Class<? super T> superclass;
    private Class<?> componentType;
    /** This is null until needed, unless the program names the array type. */
    private Class<?> arrayType;
    /** Calls an enum's values method. */
    private transient Invoker enumValues;
    private transient T[] enumConstants;
    private transient Map<String, T> enumDirectory;

    private Class() {}

    static native Class<?> getPrimitiveClass(String keyword);

    public String getName() {
        return name;
    }

    public String getSimpleName() {
        return simpleName;
    }

    @Override
    public String toString() {
        if (isPrimitive()) {
            return name;
        }
        return (isInterface() ? "interface " : "class ") + name;
    }

    public int getModifiers() {
        return modifiers;
    }

    public boolean isInterface() {
        return (modifiers & INTERFACE) != 0;
    }

    public boolean isArray() {
        return componentType != null;
    }

    public boolean isPrimitive() {
        return type != 'L';
    }

    public boolean isEnum() {
        return (modifiers & ENUM) != 0 && superclass == Enum.class;
    }

    public InputStream getResourceAsStream(String path) {
        String folder = name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/');
        return ClassLoader.getSystemResourceAsStream(path.startsWith("/") ? path.substring(1) : folder + path);
    }

    public boolean desiredAssertionStatus() {
        return false;
    }

    public Class<? super T> getSuperclass() {
        return isInterface() ? null : superclass;
    }

    public Class<?>[] getInterfaces() {
        return interfaces.clone();
    }

    public Class<?> getComponentType() {
        return componentType;
    }

    public Class<?> componentType() {
        return componentType;
    }

    public Class<?> arrayType() {
        if (arrayType == null) {
            if (type == 'V') {
                throw new IllegalArgumentException("there are no arrays of void");
            }
            Class<?> made = Heap.copyOfClass(Object[].class);
            made.name = isArray() ? "[" + name : "[L" + name + ";";
            made.simpleName = simpleName + "[]";
            made.componentType = this;
            made.arrayType = null;
            made.lastStored = null;
            arrayType = made;
        }
        return arrayType;
    }

    public boolean isInstance(Object object) {
        return object != null && isAssignableFrom(object.getClass());
    }

    public boolean isAssignableFrom(Class<?> other) {
        if (componentType != null && other.componentType != null) {
            return componentType.isAssignableFrom(other.componentType);
        }
        for (Class<?> ancestor = other; ancestor != null; ancestor = ancestor.superclass) {
            if (ancestor == this) {
                return true;
            }
            for (int i = 0; isInterface() && i < ancestor.interfaces.length; i++) {
                if (isAssignableFrom(ancestor.interfaces[i])) {
                    return true;
                }
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked")
    public T cast(Object object) {
        if (object != null && !isInstance(object)) {
            throw new ClassCastException("Cannot cast " + object.getClass().name + " to " + name);
        }
        return (T) object;
    }

    public T[] getEnumConstants() {
        T[] shared = getEnumConstantsShared();
        return shared == null ? null : shared.clone();
    }

    @SuppressWarnings("unchecked")
    public T[] getEnumConstantsShared() {
        if (enumConstants == null && isEnum()) {
            enumConstants = (T[]) enumValues.invoke(null);
        }
        return enumConstants;
    }

    /** The library's Enum.valueOf asks for this. */
    Map<String, T> enumConstantDirectory() {
        if (!isEnum()) {
            throw new IllegalArgumentException(name + " is not an enum class");
        }
        if (enumDirectory == null) {
            Map<String, T> directory = new HashMap<>();
            for (T constant : getEnumConstantsShared()) {
                directory.put(((Enum<?>) constant).name(), constant);
            }
            enumDirectory = directory;
        }
        return enumDirectory;
    }

    @SuppressWarnings("unchecked")
    public <U> Class<? extends U> asSubclass(Class<U> parent) {
        if (!parent.isAssignableFrom(this)) {
            throw new ClassCastException(toString());
        }
        return (Class<? extends U>) this;
    }

    @Override
    public String getTypeName() {
        return isArray() ? componentType.getTypeName() + "[]" : name;
    }

    public String getCanonicalName() {
        if (!isArray() && !details.member) {
            return details.nested ? null : name;
        }
        Class<?> base = isArray() ? componentType : details.enclosing;
        String start = base == null ? null : base.getCanonicalName();
        return start == null ? null : start + (isArray() ? "[]" : "." + simpleName);
    }

    public String descriptorString() {
        if (isPrimitive()) {
            return String.valueOf(type);
        }
        return (isArray() ? name : "L" + name + ";").replace('.', '/');
    }

    public String getPackageName() {
        if (isArray()) {
            return componentType.getPackageName();
        }
        return isPrimitive() ? "java.lang" : name.substring(0, Math.max(name.lastIndexOf('.'), 0));
    }

    public Package getPackage() {
        return isArray() || isPrimitive() ? null : Package.named(getPackageName());
    }

    public ClassLoader getClassLoader() {
        return getPackageName().startsWith("java.") ? null : ClassLoader.getSystemClassLoader();
    }

    /** The library asks this, to learn whether a class is its own. */
    ClassLoader getClassLoader0() {
        return details.own ? ClassLoader.getSystemClassLoader() : null;
    }

    public boolean isSynthetic() {
        return (modifiers & SYNTHETIC) != 0;
    }

    public boolean isAnnotation() {
        return (modifiers & ANNOTATION) != 0;
    }

    public boolean isRecord() {
        return superclass == Record.class;
    }

    public boolean isMemberClass() {
        return details.member;
    }

    public boolean isLocalClass() {
        return details.nested && !details.member && !simpleName.isEmpty();
    }

    public boolean isAnonymousClass() {
        return details.nested && simpleName.isEmpty();
    }

    public Class<?> getEnclosingClass() {
        return details.enclosing;
    }

    public Class<?> getDeclaringClass() {
        return details.member ? details.enclosing : null;
    }

    public static Class<?> forName(String name) throws ClassNotFoundException {
        return forName(name, true, null);
    }

    public static Class<?> forName(String name, boolean initialize, ClassLoader loader) throws ClassNotFoundException {
        Class<?> found = Catalog.forName(name);
        if (initialize && found.details.initializer != null) {
            found.details.initializer.invoke(null);
        }
        return found;
    }

    @SuppressWarnings("unchecked")
    public T newInstance() throws InstantiationException, IllegalAccessException {
        if (details.defaultConstructor == null) {
            throw new InstantiationException(name + Members.excuse(this));
        }
        return (T) details.defaultConstructor.invoke(null);
    }

    public Field[] getDeclaredFields() {
        return details.fields.clone();
    }

    public Field[] getFields() {
        return Members.publicFields(this);
    }

    public Field getDeclaredField(String wanted) throws NoSuchFieldException {
        return Members.field(this, details.fields, wanted);
    }

    public Field getField(String wanted) throws NoSuchFieldException {
        return Members.field(this, getFields(), wanted);
    }

    public Method[] getDeclaredMethods() {
        return details.methods.clone();
    }

    public Method[] getMethods() {
        return Members.publicMethods(this);
    }

    public Method getDeclaredMethod(String wanted, Class<?>... parameters) throws NoSuchMethodException {
        return Members.executable(this, details.methods, wanted.toString(), parameters);
    }

    public Method getMethod(String wanted, Class<?>... parameters) throws NoSuchMethodException {
        return Members.executable(this, getMethods(), wanted.toString(), parameters);
    }

    public Constructor<?>[] getDeclaredConstructors() {
        return details.constructors.clone();
    }

    public Constructor<?>[] getConstructors() {
        return Members.publicConstructors(this);
    }

    @SuppressWarnings("unchecked")
    public Constructor<T> getDeclaredConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return (Constructor<T>) Members.executable(this, details.constructors, null, parameters);
    }

    @SuppressWarnings("unchecked")
    public Constructor<T> getConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return (Constructor<T>) Members.executable(this, getConstructors(), null, parameters);
    }

    @Override
    public TypeVariable<?>[] getTypeParameters() {
        return details.typeParameters.clone();
    }

    public Type getGenericSuperclass() {
        return details.genericSupertypes == null || isInterface() ? getSuperclass() : details.genericSupertypes[0];
    }

    public Type[] getGenericInterfaces() {
        Type[] all = details.genericSupertypes;
        return all == null ? getInterfaces() : Arrays.copyOfRange(all, 1, all.length);
    }

    @Override
    public <A extends Annotation> A getAnnotation(Class<A> wanted) {
        return Annotations.find(getAnnotations(), wanted);
    }

    @Override
    public Annotation[] getAnnotations() {
        return Annotations.withInherited(this);
    }

    @Override
    public Annotation[] getDeclaredAnnotations() {
        return details.annotations.clone();
    }
}
