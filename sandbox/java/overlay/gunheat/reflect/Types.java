package gunheat.reflect;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Objects;

/** Generic types. The translator makes them all. */
public final class Types {
    private Types() {}

    public static String join(Type[] types, String separator) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < types.length; i++) {
            text.append(i == 0 ? "" : separator).append(types[i] == null ? "null" : types[i].getTypeName());
        }
        return text.toString();
    }

    static final class Parameterized implements ParameterizedType {
        private Class<?> raw;
        private Type[] arguments;
        /** It is null unless the signature names it apart. */
        private Type owner;

        @Override
        public Type getRawType() {
            return raw;
        }

        @Override
        public Type[] getActualTypeArguments() {
            return arguments.clone();
        }

        @Override
        public Type getOwnerType() {
            return owner == null ? raw.getDeclaringClass() : owner;
        }

        @Override
        public boolean equals(Object object) {
            if (!(object instanceof ParameterizedType)) {
                return false;
            }
            ParameterizedType other = (ParameterizedType) object;
            return raw == other.getRawType() && Objects.equals(getOwnerType(), other.getOwnerType())
                    && Arrays.equals(arguments, other.getActualTypeArguments());
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(arguments) ^ Objects.hashCode(getOwnerType()) ^ raw.hashCode();
        }

        @Override
        public String toString() {
            String name = owner == null ? raw.getName() : owner.getTypeName() + "$" + raw.getSimpleName();
            return arguments.length == 0 ? name : name + "<" + join(arguments, ", ") + ">";
        }
    }

    static final class Variable implements TypeVariable<Class<?>> {
        private String name;
        private Class<?> declaration;
        /** It is null if one of them is missing. */
        private Type[] bounds;

        @Override
        public String getName() {
            return name;
        }

        @Override
        public Class<?> getGenericDeclaration() {
            return declaration;
        }

        @Override
        public Type[] getBounds() {
            return bounds == null ? new Type[] {Object.class} : bounds.clone();
        }

        @Override
        public native AnnotatedType[] getAnnotatedBounds();

        @Override
        public <A extends Annotation> A getAnnotation(Class<A> type) {
            return Annotations.find(getDeclaredAnnotations(), type);
        }

        @Override
        public Annotation[] getAnnotations() {
            return getDeclaredAnnotations();
        }

        @Override
        public Annotation[] getDeclaredAnnotations() {
            return new Annotation[0];
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** Just one of its two fields is set. */
    static final class Wildcard implements WildcardType {
        private Type bound;
        private Type lowerBound;

        @Override
        public Type[] getUpperBounds() {
            return new Type[] {bound == null ? Object.class : bound};
        }

        @Override
        public Type[] getLowerBounds() {
            return lowerBound == null ? new Type[0] : new Type[] {lowerBound};
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof WildcardType
                    && Arrays.equals(getUpperBounds(), ((WildcardType) other).getUpperBounds())
                    && Arrays.equals(getLowerBounds(), ((WildcardType) other).getLowerBounds());
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(getLowerBounds()) ^ Arrays.hashCode(getUpperBounds());
        }

        @Override
        public String toString() {
            if (lowerBound != null) {
                return "? super " + lowerBound.getTypeName();
            }
            return bound == Object.class ? "?" : "? extends " + bound.getTypeName();
        }
    }

    static final class GenericArray implements GenericArrayType {
        private Type element;

        @Override
        public Type getGenericComponentType() {
            return element;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof GenericArrayType
                    && element.equals(((GenericArrayType) other).getGenericComponentType());
        }

        @Override
        public int hashCode() {
            return element.hashCode();
        }

        @Override
        public String toString() {
            return element.getTypeName() + "[]";
        }
    }
}
