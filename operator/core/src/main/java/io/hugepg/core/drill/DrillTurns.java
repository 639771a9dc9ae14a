package io.hugepg.core.drill;

import java.time.Duration;
import java.time.Instant;

/** Spaces the scheduled drills of all clusters, many of which have the same schedule. */
public final class DrillTurns {
    private static final Duration SPACING = Duration.ofMinutes(1);

    private Instant next = Instant.EPOCH;

    public synchronized boolean take(Instant now) {
        if (now.isBefore(next)) {
            return false;
        }
        next = now.plus(SPACING);
        return true;
    }
}
