package java.util.concurrent;

import java.util.Random;

/** The one thread's generator. */
public final class ThreadLocalRandom extends Random {
    private static final long serialVersionUID = -5851777807851030925L;
    private static final ThreadLocalRandom CURRENT = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() {
        return CURRENT;
    }

    @Override
    public void setSeed(long seed) {
        // The constructor calls this once, before there is a current generator.
        if (CURRENT != null) {
            throw new UnsupportedOperationException();
        }
        super.setSeed(seed);
    }

    /** The concurrent collections spread their threads by this number. */
    static int getProbe() {
        return 1;
    }

    static int advanceProbe(int probe) {
        return probe;
    }

    static void localInit() {}

    static int nextSecondarySeed() {
        return CURRENT.nextInt();
    }
}
