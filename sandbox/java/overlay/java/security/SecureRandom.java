package java.security;

import gunheat.runtime.Wasi;
import java.util.Random;

/** Like all chance in a battle, this follows from the battle's seed. */
public class SecureRandom extends Random {
    private static final long serialVersionUID = 4940670005562187L;

    public SecureRandom() {}

    public SecureRandom(byte[] seed) {}

    @Override
    protected final int next(int bits) {
        return (int) (Wasi.random() >>> Long.SIZE - bits);
    }
}
