package java.util;

import gunheat.runtime.Wasi;
import java.io.ObjectStreamField;

/** The state is a plain field, and the battle's seed decides that of a generator that is given none. */
class RandomPatch {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final int STATE_BITS = 48;
    private static final long STATE_MASK = (1L << STATE_BITS) - 1;

    private static ObjectStreamField[] serialPersistentFields;

    private long state;
    private boolean haveNextNextGaussian;

    static {
        // This replaces an initialiser that uses reflection.
        serialPersistentFields = null;
    }

    public RandomPatch() {
        this(Wasi.random());
    }

    public RandomPatch(long seed) {
        setSeed(seed);
    }

    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & STATE_MASK;
        haveNextNextGaussian = false;
    }

    protected int next(int bits) {
        state = state * MULTIPLIER + 11 & STATE_MASK;
        return (int) (state >>> STATE_BITS - bits);
    }
}
