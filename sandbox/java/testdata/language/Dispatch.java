import java.io.Serializable;
import java.util.Arrays;

/** Which method a call runs, which type an object has, and where a switch goes. */
public class Dispatch {
    interface Named {
        default String name() {
            return "named " + secret();
        }

        private String secret() {
            return "secretly";
        }
    }

    interface Titled extends Named {
        @Override
        default String name() {
            return "titled, " + Named.super.name();
        }
    }

    abstract static class Base implements Named {
        byte small = -1;
        long large = 1L << 40;
        String hidden = "base";

        abstract int size();

        private String own() {
            return "base's own";
        }

        String callOwn() {
            return own();
        }
    }

    static class Left extends Base implements Titled, Cloneable {
        char letter = '\uffff';
        String hidden = "left";

        @Override
        int size() {
            return 1;
        }

        String own() {
            return "left's own";
        }

        Left copy() throws CloneNotSupportedException {
            return (Left) clone();
        }
    }

    static class Right extends Base {
        @Override
        int size() {
            return 2;
        }
    }

    static final class FarRight extends Right implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        int size() {
            return super.size() + 10;
        }

        @Override
        public String name() {
            return "far " + super.name();
        }
    }

    static String sparse(int value) {
        switch (value) {
            case Integer.MIN_VALUE:
                return "least";
            case -1000:
            case 1:
                return "shared";
            case 2:
                value++;
            // fall through
            case 3:
                return "three " + value;
            case 4:
            case 5:
            case 7:
                return "near";
            case 1 << 20:
                return "far";
            case Integer.MAX_VALUE:
                return "most";
            default:
                return "other";
        }
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        for (Base each : new Base[] {new Left().copy(), new Right(), new FarRight()}) {
            System.out.println(each.name() + each.size() + each.callOwn() + each.hidden + each.small + each.large);
        }
        Left left = new Left();
        left.small += 200;
        System.out.println(left.hidden + (int) left.letter + left.small);

        Object[] things = {
            null, new Left(), new FarRight(), "", new int[0], new int[0][], new String[0], new Left[1][2], new Object[0],
            Arrays.copyOf(new Right[0], 1),
        };
        for (Object thing : things) {
            boolean[] answers = {
                thing instanceof Base, thing instanceof Right, thing instanceof Titled, thing instanceof Serializable,
                thing instanceof Cloneable, thing instanceof Object[], thing instanceof Named[], thing instanceof Named[][],
                thing instanceof int[], thing instanceof Comparable[], thing instanceof Runnable,
            };
            System.out.println((thing == null ? null : thing.getClass().getName()) + Arrays.toString(answers));
        }
        for (int value : new int[] {Integer.MIN_VALUE, -1000, 0, 1, 2, 3, 4, 5, 6, 7, 8, 1 << 20, Integer.MAX_VALUE}) {
            System.out.println(sparse(value) + switch (value) { case 1, 2 -> 'a'; case 3 -> 'b'; case 4, 6 -> 'c'; default -> 'd'; });
        }
        for (String word : "Aa BB zoë 戦車 \0 😀".split(" ")) {
            System.out.println(switch (word) { case "Aa" -> "first"; case "BB" -> "same hash"; default -> word + word.length(); });
        }
        long[][] grid = new long[2][3];
        int index = 0;
        grid[1][index++] = grid[0][++index] += 5;
        double[] literal = {1.5, -0.0, 3, 4, 5, 6, 7, index};
        System.out.println(Arrays.deepToString(grid.clone()) + (int) literal[7] + (int) literal[6]);
    }
}
