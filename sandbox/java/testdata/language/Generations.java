import java.util.concurrent.atomic.AtomicReferenceArray;

/** Leaves the only reference to a young object in an old one, in each way that a reference can be stored. */
public class Generations {
    public static class Holder {
        public int[] held;
    }

    static int[] young(int value) {
        return new int[] {value};
    }

    /** Makes objects that would take the place of any that had been freed. */
    static void churn(int count) {
        for (int i = 0; i < count; i++) {
            latest = young(-1);
        }
    }

    static int[] latest;

    static void storeInEachWay(int round, Holder[] holders, int[][] large, AtomicReferenceArray<int[]> atomic)
            throws ReflectiveOperationException {
        holders[0].held = young(round);
        Holder.class.getField("held").set(holders[holders.length - 1], young(round + 1));
        large[round * 97] = young(round + 2);
        System.arraycopy(new int[][] {young(round + 3), young(round + 4)}, 0, large, 2556 + round, 2);
        atomic.set(round, young(round + 5));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Holder[] holders = new Holder[80];
        for (int i = 0; i < holders.length; i++) {
            holders[i] = new Holder();
        }
        int[][] large = new int[5000][];
        AtomicReferenceArray<int[]> atomic = new AtomicReferenceArray<>(300);
        for (int round = 0; round < 20; round++) {
            storeInEachWay(round, holders, large, atomic);
            int[][] rows = new int[3][1];
            churn(round + 10);
            System.out.println(holders[0].held[0] + " " + holders[holders.length - 1].held[0] + " "
                    + large[round * 97][0] + " " + large[2556 + round][0] + " " + large[2557 + round][0] + " "
                    + atomic.get(round)[0] + " " + (rows[0][0] + rows[1][0] + rows[2][0]));
        }
    }
}
