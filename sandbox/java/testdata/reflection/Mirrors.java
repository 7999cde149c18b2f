import java.io.Serializable;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class Mirrors {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tag {
        String value();
        int[] numbers() default {1, 2};
        Class<?> kind() default Object.class;
        Mood mood() default Mood.CALM;
        boolean on() default true;
    }

    enum Mood { CALM, WILD { } }

    interface Gun {
        int SHOTS = 3;

        default String aim(double angle) { return "default " + angle; }
    }

    @Tag("base")
    abstract static class Base<T extends Comparable<T> & Serializable, U> implements Gun {
        public long energy = 7;
        protected Map<? super T, List<? extends U[]>> history;

        public abstract String name();
    }

    static class Tank extends Base<String, int[]> implements Comparable<Tank> {
        static { System.out.println("Tank is initialised"); }

        public static int made;
        private static final String KIND = "heavy".toUpperCase();
        @Tag(value = "speed", numbers = 9, kind = int[].class, mood = Mood.WILD, on = false)
        private float speed = 1.5f;
        private final char letter;
        byte small = -3;
        boolean alive = true;
        Object target;

        public Tank() { this('t'); }

        private Tank(char letter) { this.letter = letter; made++; }

        public String name() { return "tank " + letter; }

        public int compareTo(Tank other) { return 0; }

        private static long add(long a, double b, short c) { return a + (long) b + c; }

        void fail() { throw new IllegalStateException("jammed"); }
    }

    static class OnlyNamed implements Gun {
        public String aim(double angle) { return "named " + angle; }
    }

    record Pair(int left, String right) {}

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName() + (thrown instanceof InvocationTargetException ? thrown.getCause() : ""));
        }
    }

    static List<String> own(Member[] members) {
        List<String> texts = new ArrayList<>();
        for (Member member : members) {
            if (member.getDeclaringClass() != Object.class && member.getDeclaringClass() != Comparable.class) {
                texts.add(member.toString());
            }
        }
        Collections.sort(texts);
        return texts;
    }

    static Field open(String name) throws Exception {
        Field field = Tank.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) throws Exception {
        class Local {}
        Class<?>[] types = {
            Tank.class, Gun.class, Tag.class, Mood.WILD.getClass(), Local.class, Pair.class, int.class, Tank[][].class,
            Map.Entry.class, Mirrors.class,
        };
        for (Class<?> type : types) {
            System.out.println(type.getTypeName() + " " + type.getCanonicalName() + " " + type.descriptorString() + " "
                    + type.getPackage() + " " + Modifier.toString(type.getModifiers() & ~Modifier.FINAL) + " "
                    + type.getEnclosingClass() + " " + type.getDeclaringClass() + " " + type.isMemberClass()
                    + type.isLocalClass() + type.isAnonymousClass() + type.isAnnotation() + type.isRecord());
        }
        show(() -> java.net.URL.class + " " + java.net.URL.class.isInstance("text"));
        show(() -> Class.forName("Mirrors$Tank", false, Mirrors.class.getClassLoader()));
        for (String name : new String[] {"Mirrors$Tank", "java.util.ArrayList", "[[D", "[LMirrors$Gun;", "int", "Nothing", "["}) {
            show(() -> Class.forName(name));
        }
        show(() -> Class.forName("Mirrors$" + "OnlyNamed").asSubclass(Gun.class).newInstance().aim(2));
        show(() -> Base.class.newInstance());
        show(() -> Base.class.getDeclaredConstructor().newInstance());
        show(() -> own(Tank.class.getDeclaredFields()) + "\n" + own(Tank.class.getFields()));
        show(() -> own(Tank.class.getDeclaredMethods()) + "\n" + own(Tank.class.getMethods()));
        show(() -> own(Tank.class.getDeclaredConstructors()) + "\n" + own(Tank.class.getConstructors()));

        Tank tank = Tank.class.getDeclaredConstructor(char.class).newInstance('x');
        for (Field field : Tank.class.getDeclaredFields()) {
            show(() -> field.getName() + " " + field.get(tank) + " " + field.getDouble(tank));
        }
        for (String name : new String[] {"made", "KIND", "speed", "letter", "small", "alive", "target", "none"}) {
            for (Object value : new Object[] {(byte) -1, 'A', 5, 2.5f, false, "text", null}) {
                show(() -> { open(name).set(tank, value); return open(name).get(tank); });
            }
        }
        show(() -> open("speed").get("not a tank"));
        show(() -> open("speed").get(null));
        show(() -> Tank.class.getField("energy").getLong(tank) + " " + Tank.class.getField("SHOTS").get(null));
        Method add = Tank.class.getDeclaredMethod("add", long.class, double.class, short.class);
        show(() -> add.invoke(null, 'a', 2, (byte) 3));
        show(() -> add.invoke(null, 1, 2, 3));
        show(() -> add.invoke(null, 1));
        show(() -> Base.class.getMethod("name").invoke(tank) + " " + Tank.class.getMethod("aim", double.class).invoke(tank, 1));
        show(() -> Tank.class.getDeclaredMethod("fail").invoke(tank));
        show(() -> Tank.class.getMethod("fail"));
        show(() -> Pair.class.getDeclaredConstructors()[0].newInstance(1, "r"));
        show(() -> Mood.valueOf("WILD"));
        show(() -> Mood.valueOf("SAD"));

        Object grid = Array.newInstance(short.class, 2, 3);
        Array.setByte(Array.get(grid, 1), 2, (byte) -9);
        show(() -> Arrays.deepToString((Object[]) grid) + Array.getDouble(Array.get(grid, 1), 2));
        show(() -> { Array.set(grid, 0, "text"); return null; });
        show(() -> Array.get(grid, 2));
        show(() -> Array.getInt(new long[1], 0));

        show(() -> Tank.class.getGenericSuperclass() + " " + Arrays.toString(Tank.class.getGenericInterfaces()));
        show(() -> Base.class.getDeclaredField("history").getGenericType());
        show(() -> Arrays.toString(Base.class.getTypeParameters()[0].getBounds()) + Base.class.getTypeParameters()[1]);
        show(() -> Arrays.toString(List.class.getTypeParameters()) + ArrayList.class.getGenericSuperclass());
        for (AnnotatedElement element : new AnnotatedElement[] {Tank.class, open("speed"), open("small")}) {
            Tag tag = element.getAnnotation(Tag.class);
            show(() -> tag.value() + Arrays.toString(tag.numbers()) + tag.kind() + tag.mood() + tag.on() + tag.annotationType());
        }
    }
}
