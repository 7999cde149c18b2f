import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** What compilers leave to invokedynamic: lambdas, concatenation, records and switches on patterns. */
public class Modern {
    sealed interface Shape permits Box, Dot, Suit {}

    record Box(int width, long height, String label, char mark, boolean open) implements Shape {}

    record Dot() implements Shape {}

    enum Suit implements Shape { CLUBS, HEARTS }

    interface Source<T> {
        T get();
    }

    interface TextSource {
        String get();
    }

    interface Both extends Source<String>, TextSource {}

    private int base = 10;

    static String describe(Object thing) {
        return switch (thing) {
            case null -> "nothing";
            case Box(int width, long height, String label, char mark, boolean open) when width > height -> "wide " + label;
            case Box box -> "box " + box.mark();
            case Dot dot -> dot.toString();
            case Integer number when number > 5 -> "large";
            case int[] numbers -> "array of " + numbers.length;
            default -> "other";
        };
    }

    static String suit(Shape shape) {
        return switch (shape) {
            case Suit.CLUBS -> "clubs";
            case Suit other -> switch (other) {
                case CLUBS -> "never";
                case Suit any when any.ordinal() > 0 -> "later";
                case Suit any -> "first";
            };
            default -> "no suit";
        };
    }

    static String constants(Integer number, String text) {
        String first = switch (number) { case 1 -> "one"; case Integer other -> "many"; };
        return first + switch (text) { case "a" -> "A"; case String other when other.isEmpty() -> "empty"; default -> "?"; };
    }

    static int twice(int value) {
        return 2 * value;
    }

    Supplier<String> capture(long wide, double real, String text) {
        return () -> text + wide + (int) real + base++;
    }

    public static void main(String[] args) {
        Supplier<String> captured = new Modern().capture(1L << 33, 2.5, "x" + args.length);
        System.out.println(captured.get() + captured.get());
        Function<Integer, Object> boxing = Modern::twice;
        ToLongFunction<Short> widening = Modern::twice;
        BiFunction<String, Integer, Character> unbound = String::charAt;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        IntFunction<int[]> arrays = int[]::new;
        LongUnaryOperator plain = value -> value + 1;
        Both bridged = () -> "both";
        Runnable marked = (Runnable & Serializable & Cloneable) captured::get;
        marked.run();
        System.out.println(boxing.andThen(String::valueOf).apply(4) + widening.applyAsLong((short) 9) + unbound.apply("abc", 1));
        System.out.println(constructor.apply("made").reverse() + " " + arrays.apply(3).length + plain.applyAsLong(1));
        System.out.println(((Source<String>) bridged).get() + ((TextSource) bridged).get() + (marked instanceof Cloneable));

        Object none = null;
        byte small = (byte) args.length;
        System.out.println("\u0001" + none + small + 'c' + (small > 0) + "\u0002" + (long) small + (String) none);

        Box box = new Box(3, 2, "crate", 'm', true);
        System.out.println(box + " " + box.hashCode() + box.equals(new Box(3, 2, "crate", 'm', true)) + box.equals(null));
        System.out.println(box.equals(new Box(3, 2, null, 'm', true)) + " " + new Dot().equals(new Dot()));
        for (Object thing : new Object[] {null, box, new Box(1, 2, "", 'q', false), new Dot(), 9, 2, new int[4]}) {
            System.out.println(describe(thing));
        }
        System.out.println(suit(Suit.CLUBS) + suit(Suit.HEARTS) + suit(box) + constants(1, "a") + constants(2, ""));
    }
}
