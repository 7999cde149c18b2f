package gunheat.zip;

/** Chooses the lengths of codes. */
final class Huffman {
    private Huffman() {}

    /** Gives short codes to common symbols, and none to those that do not occur. At least two get one. */
    static byte[] lengthsFor(int[] counts, int maxLength) {
        // A leaf is a count above a symbol's 9 bits, so that they sort by their counts.
        int[] leaves = new int[counts.length];
        int leafCount = 0;
        for (int symbol = counts.length - 1; symbol >= 0; symbol--) {
            if (counts[symbol] > 0 || symbol + leafCount < 2) {
                int leaf = Math.max(counts[symbol], 1) << 9 | symbol;
                int at = leafCount++;
                for (; at > 0 && leaves[at - 1] > leaf; at--) {
                    leaves[at] = leaves[at - 1];
                }
                leaves[at] = leaf;
            }
        }
        int[] depths = depthsOf(leaves, leafCount, 0);
        // The rarest symbol lies deepest. Evening out the counts makes the tree shallower.
        for (int evening = 1; depths[0] > maxLength; evening++) {
            depths = depthsOf(leaves, leafCount, evening);
        }
        byte[] lengths = new byte[counts.length];
        for (int i = 0; i < leafCount; i++) {
            lengths[leaves[i] & 0x1FF] = (byte) depths[i];
        }
        return lengths;
    }

    /** Joins the two lightest nodes until one is left. Joined nodes come in order of weight, as the leaves do. */
    private static int[] depthsOf(int[] leaves, int leafCount, int evening) {
        int[] weights = new int[2 * leafCount - 1];
        int[] parents = new int[weights.length];
        for (int i = 0; i < leafCount; i++) {
            weights[i] = Math.max(leaves[i] >> 9, 1 << evening);
        }
        int leaf = 0;
        int joined = leafCount;
        for (int node = leafCount; node < weights.length; node++) {
            for (int side = 0; side < 2; side++) {
                boolean takeLeaf = leaf < leafCount && (joined == node || weights[leaf] <= weights[joined]);
                int child = takeLeaf ? leaf++ : joined++;
                weights[node] += weights[child];
                parents[child] = node;
            }
        }
        int[] depths = new int[weights.length];
        for (int node = weights.length - 2; node >= 0; node--) {
            depths[node] = depths[parents[node]] + 1;
        }
        return depths;
    }
}
