package io.hugepg.core.health;

import java.time.Duration;
import java.time.Instant;

/**
 * When each settled cluster is resynced. The interval grows with the number of clusters, so the load stays about the
 * same. Each cluster has its own offset in it, so that they are not all resynced at once after a restart.
 */
public record ResyncSchedule(int clusters) {
    private static final Duration SHORTEST = Duration.ofSeconds(30);
    private static final int CLUSTERS_IN_SHORTEST = 50;

    public Duration interval() {
        return SHORTEST.multipliedBy(Math.max(1, clusters / CLUSTERS_IN_SHORTEST));
    }

    /** The time until the cluster's next resync: above zero, and at most the interval. */
    public Duration untilTurn(String uid, Instant now) {
        long interval = interval().toMillis();
        return Duration.ofMillis(interval - Math.floorMod(now.toEpochMilli() - uid.hashCode(), interval));
    }
}
