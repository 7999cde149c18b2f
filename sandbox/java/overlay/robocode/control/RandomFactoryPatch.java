package robocode.control;

import java.util.Random;

/** The library's own reaches into Math by reflection. */
class RandomFactoryPatch {
    private static Random randomNumberGenerator;

    public static Random getRandom() {
        return randomNumberGenerator;
    }

    public static void setRandom(Random random) {
        randomNumberGenerator = random == null ? new Random() : random;
    }
}
