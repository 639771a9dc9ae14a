package io.hugepg.core.health;

import java.time.Duration;
import java.time.Instant;

/**
 * When each cluster at rest is looked at. A look costs the same however many there are, so more clusters make the round
 * longer, not busier. Each has its own moment in it, so that they never come all at once, as they would after a restart.
 */
public record ResyncSchedule(int clusters) {
    private static final Duration SHORTEST = Duration.ofSeconds(30);
    private static final int CLUSTERS_IN_SHORTEST = 50;

    public Duration interval() {
        return SHORTEST.multipliedBy(Math.max(1, clusters / CLUSTERS_IN_SHORTEST));
    }

    /** More than nothing, and at most the interval. */
    public Duration untilTurn(String uid, Instant now) {
        long interval = interval().toMillis();
        return Duration.ofMillis(interval - Math.floorMod(now.toEpochMilli() - uid.hashCode(), interval));
    }
}
