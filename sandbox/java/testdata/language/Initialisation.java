/** Classes are initialised when they are first used, in Java's order. */
public class Initialisation {
    static int say(String what) {
        System.out.println(what);
        return what.length();
    }

    interface Plain {
        int VALUE = say("Plain");
    }

    interface WithDefault {
        int OTHER = say("WithDefault");

        default void nothing() {}
    }

    static class Parent {
        static int inherited = say("Parent");
    }

    static class Child extends Parent implements Plain, WithDefault {
        static final int CONSTANT = 5;
        static int own = say("Child");
    }

    static class First {
        static int early = 1;
        static final int SEEN = Second.SEEN + 10;
        static int late = 2;
    }

    static class Second {
        static final int SEEN = First.early * 100 + First.late;
    }

    static class Broken {
        static int value = 1 / "".length();
    }

    static class Table {
        static final int[] VALUES = {1, 2, 3, 4, 5, 6, 7, 8};
        static int counter = 3;
    }

    /** Its initialiser reads what another class may have changed by then. */
    static class Reader {
        static final int FIRST = Table.VALUES[0];
    }

    static class CounterReader {
        static final int COUNTER = Table.counter;
    }

    static class Holder {
        static final Object[] SLOTS = new Object[2];
        static final StringBuilder TEXT = new StringBuilder("a");
    }

    enum Turn {
        LEFT {
            @Override
            int sign() {
                return -1;
            }
        },
        RIGHT;

        int sign() {
            return 1;
        }
    }

    public static void main(String[] args) {
        System.out.println(Child.CONSTANT + " " + new Child[1].length + " " + Child.class.getName());
        System.out.println(Child.inherited);
        System.out.println(new Child() instanceof Plain);
        System.out.println(Child.VALUE);
        System.out.println(First.SEEN + " " + Second.SEEN);
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(Broken.value);
            } catch (ExceptionInInitializerError e) {
                System.out.println(e.getCause());
            } catch (NoClassDefFoundError e) {
                System.out.println(e.getMessage());
            }
        }
        Table.VALUES[0] = 40;
        Table.counter++;
        System.out.println(Reader.FIRST + " " + CounterReader.COUNTER);

        // Objects that exist from the start keep alive what is later put into them.
        Holder.SLOTS[1] = "kept " + args.length;
        Holder.TEXT.append("b".repeat(40));
        for (Turn turn : Turn.values()) {
            System.out.println(turn + " " + turn.sign() + " " + turn.getDeclaringClass().getSimpleName());
        }
        System.out.println(Holder.SLOTS[1] + " " + Holder.TEXT);
    }
}
