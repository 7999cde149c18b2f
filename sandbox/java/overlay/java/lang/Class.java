package java.lang;

import gunheat.runtime.DataFolder;
import gunheat.runtime.Heap;
import gunheat.runtime.Invoker;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.reflect.Type;

/**
 * The translator makes each of these, and gives values to the fields that the program reads. A table
 * of methods follows the fields. The public fields are for the runtime.
 */
public final class Class<T> implements Serializable, Type {
    private static final long serialVersionUID = 3206093459760846163L;
    private static final int INTERFACE = 0x200;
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

    private String name;
    private String simpleName;
    private int modifiers;
    private Class<? super T> superclass;
    private Class<?>[] interfaces;
    private Class<?> componentType;
    /** This is null until needed, unless the program names the array type. */
    private Class<?> arrayType;
    /** Calls an enum's values method. */
    private transient Invoker enumValues;
    private transient T[] enumConstants;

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
        byte[] content = DataFolder.resource(path.startsWith("/") ? path.substring(1) : folder + path);
        return content == null ? null : new ByteArrayInputStream(content);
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
}
