import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes far more garbage than fits in memory, around structures that must survive it. */
public class HeavyGarbage {
    record Node(Node next, int[] payload) {}

    static long state = 1;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static void mixedSizes() {
        Map<Integer, Node> kept = new HashMap<>();
        for (int i = 0; i < 200_000; i++) {
            int[] payload = new int[1 + random(1 << random(13))];
            if (payload[payload.length / 2] != 0) {
                System.out.println("a new array is not zeroed");
            }
            payload[payload.length / 2] = i;
            int key = random(3000);
            kept.put(key, new Node(random(3) == 0 ? kept.get(key) : null, payload));
        }
        long sum = 0;
        for (Node first : kept.values()) {
            for (Node node = first; node != null; node = node.next()) {
                sum = sum * 31 + node.payload()[node.payload().length / 2];
            }
        }
        System.out.println(sum);
    }

    /** One array holds more objects than the collector's mark stack does. */
    static void wide() {
        Node[] nodes = new Node[300_000];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = new Node(null, new int[] {i});
        }
        int hash = nodes[7].payload().hashCode();
        mixedSizes();
        long sum = 0;
        for (Node node : nodes) {
            sum += node.payload()[0];
        }
        System.out.println(sum + " " + (hash == nodes[7].payload().hashCode()));
    }

    static void hog() {
        for (int round = 0; round < 2; round++) {
            try {
                List<long[]> hoard = new ArrayList<>();
                while (true) {
                    hoard.add(new long[100_000]);
                }
            } catch (OutOfMemoryError e) {
                System.out.println("out of memory, and then " + new byte[50_000_000].length);
            }
        }
    }

    /** Champions keep thousands of arrays of this size, so these must not waste much. */
    static void keepMiddlingArrays() {
        double[][] kept = new double[33_000][];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = new double[650];
        }
        System.out.println(kept[kept.length - 1].length);
    }

    static void failOften() {
        int[] none = new int[0];
        int caught = 0;
        for (int i = 0; i < 700_000; i++) {
            try {
                none[i]++;
            } catch (ArrayIndexOutOfBoundsException e) {
                caught++;
            }
        }
        System.out.println(caught);
    }

    public static void main(String[] args) {
        hog();
        keepMiddlingArrays();
        wide();
        failOften();
    }
}
