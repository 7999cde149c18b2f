package java.util;

import gunheat.runtime.Wasi;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;

/** The state is a plain field, and the battle's seed decides that of a generator that is given none. */
class RandomPatch {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final int STATE_BITS = 48;
    private static final long STATE_MASK = (1L << STATE_BITS) - 1;

    private static ObjectStreamField[] serialPersistentFields;

    private long state;
    private double nextNextGaussian;
    private boolean haveNextNextGaussian;

    static {
        serialPersistentFields = new ObjectStreamField[] {
            new ObjectStreamField("seed", long.class),
            new ObjectStreamField("nextNextGaussian", double.class),
            new ObjectStreamField("haveNextNextGaussian", boolean.class),
        };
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

    private void writeObject(ObjectOutputStream out) throws IOException {
        ObjectOutputStream.PutField fields = out.putFields();
        fields.put("seed", state);
        fields.put("nextNextGaussian", nextNextGaussian);
        fields.put("haveNextNextGaussian", haveNextNextGaussian);
        out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        ObjectInputStream.GetField fields = in.readFields();
        state = fields.get("seed", 0L) & STATE_MASK;
        nextNextGaussian = fields.get("nextNextGaussian", 0.0);
        haveNextNextGaussian = fields.get("haveNextNextGaussian", false);
    }

    protected int next(int bits) {
        state = state * MULTIPLIER + 11 & STATE_MASK;
        return (int) (state >>> STATE_BITS - bits);
    }
}
