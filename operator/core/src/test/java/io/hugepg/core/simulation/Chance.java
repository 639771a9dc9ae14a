package io.hugepg.core.simulation;

import java.util.List;
import java.util.SplittableRandom;

/** The only source of randomness, so that a seed replays its history exactly. */
final class Chance {
    private final SplittableRandom random;

    /** How likely anything that is due is to happen in this tick, rather than in a later one. */
    double pace = 1;

    /** Whether this tick is so long that all that is due happens in it. */
    boolean longTick;

    Chance(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean due() {
        return longTick || of(pace);
    }

    boolean of(double probability) {
        return random.nextDouble() < probability;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }
}
