package gunheat.reflect;

import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.util.ArrayList;
import java.util.Collections;

public final class Annotations {
    private Annotations() {}

    /** The translator writes a subclass for each use of an annotation. Each use is equal only to itself. */
    public abstract static class Use implements Annotation {
        private Class<? extends Annotation> type;

        @Override
        public Class<? extends Annotation> annotationType() {
            return type;
        }

        @Override
        public String toString() {
            return "@" + type.getName();
        }
    }

    /** Returns a class's annotations, after those that it inherits and does not have itself. */
    public static Annotation[] withInherited(Class<?> type) {
        Annotation[] own = type.getDeclaredAnnotations();
        if (type.getSuperclass() == null) {
            return own;
        }
        ArrayList<Annotation> all = new ArrayList<>();
        for (Annotation above : withInherited(type.getSuperclass())) {
            Class<? extends Annotation> kind = above.annotationType();
            if (find(kind.getDeclaredAnnotations(), Inherited.class) != null && find(own, kind) == null) {
                all.add(above);
            }
        }
        Collections.addAll(all, own);
        return all.toArray(new Annotation[0]);
    }

    public static <A extends Annotation> A find(Annotation[] annotations, Class<A> type) {
        for (Annotation annotation : annotations) {
            if (type.isInstance(annotation)) {
                return type.cast(annotation);
            }
        }
        return null;
    }
}
