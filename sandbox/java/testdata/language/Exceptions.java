import java.util.ArrayList;
import java.util.List;

/** The exceptions that the JVM throws, and how handlers and finally blocks meet them. */
public class Exceptions {
    static int zero;
    static int[] nothing;
    static Object text = "text";
    int field;

    static void attempt(Runnable work) {
        try {
            work.run();
            System.out.println("no exception");
        } catch (ClassCastException e) {
            System.out.println(e.getClass());
        } catch (RuntimeException | StackOverflowError e) {
            System.out.println(e);
        }
    }

    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    static int countDown(int depth) {
        return depth == 0 ? 0 : countDown(depth - 1) + 1;
    }

    static int small(int[] values, int index) {
        return values[index];
    }

    @SuppressWarnings("finally")
    static int overruled() {
        try {
            throw new IllegalStateException();
        } finally {
            return 2;
        }
    }

    /** A handler must see each variable as it was at the throw, also when the throw is in an inlined method. */
    static void variablesAtTheThrow() {
        int[] values = {1, 2, 3};
        List<String> steps = new ArrayList<>();
        for (int start = 0; start < 5; start++) {
            long progress = 0;
            String last = "none";
            try {
                for (int i = start; i < start + 2; i++) {
                    progress += small(values, i);
                    last = "after " + i;
                    progress *= 10 / (2 - i);
                }
            } catch (ArithmeticException e) {
                steps.add("divided " + progress + last);
                continue;
            } catch (IndexOutOfBoundsException e) {
                steps.add("indexed " + progress + last);
            } finally {
                steps.add("finally " + progress);
            }
        }
        System.out.println(steps);
    }

    record Resource(String name) implements AutoCloseable {
        @Override
        public void close() {
            throw new IllegalStateException(name);
        }
    }

    static void inner() {
        small(new int[1], 5);
    }

    public static void main(String[] args) {
        attempt(() -> System.out.println(1 / zero));
        attempt(() -> System.out.println(1L % zero));
        attempt(() -> System.out.println(nothing.length));
        attempt(() -> nothing[0]++);
        attempt(() -> (new int[2][3])[1][-1]++);
        attempt(() -> System.out.println(new long[zero - 4].length));
        attempt(() -> System.out.println(new long[0][zero - 4].length));
        attempt(() -> System.out.println((Integer) text));
        attempt(() -> System.out.println((Comparable<?>) text));
        attempt(() -> ((Object[]) new Integer[1])[0] = text);
        attempt(() -> ((Object[]) new CharSequence[1])[0] = text);
        attempt(() -> ((Exceptions) (Object) nothing).field++);
        attempt(() -> ((Object) nothing).hashCode());
        attempt(() -> new ArrayList<>().get(0));
        attempt(() -> recurse(0));
        attempt(() -> System.out.println(countDown(5000)));
        attempt(() -> {
            throw null;
        });
        attempt(() -> {
            synchronized (nothing) {
                System.out.println("locked");
            }
        });
        System.out.println(overruled());
        variablesAtTheThrow();
        try (Resource first = new Resource("first"); Resource second = new Resource("second")) {
            throw new UnsupportedOperationException(first.name() + second.name(), new Error("the cause"));
        } catch (RuntimeException e) {
            System.out.println(e + " " + e.getCause() + List.of(e.getSuppressed()));
        }
        try {
            try {
                inner();
            } finally {
                System.out.println("on the way");
            }
        } catch (RuntimeException e) {
            System.out.println(List.of(e.getStackTrace()));
        }
    }
}
