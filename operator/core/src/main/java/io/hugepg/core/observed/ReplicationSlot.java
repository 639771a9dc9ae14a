package io.hugepg.core.observed;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A permanent replication slot on one server.
 *
 * @param failover whether Postgres may copy it to a replica; on a replica, whether it is such a copy
 * @param lost whether Postgres has invalidated it, most often for exceeding {@code max_slot_wal_keep_size}
 * @param retained the WAL that it holds back, in bytes
 * @param spare how much more it may hold before it is lost; empty with no cap
 */
public record ReplicationSlot(
        String name,
        boolean logical,
        boolean failover,
        boolean active,
        boolean lost,
        long retained,
        Optional<Long> spare) {
    private static final String ANCHOR = "hugepg_anchor";

    /** The instance whose replica streams on it, if Patroni made it. */
    public Optional<String> instanceOf(String cluster) {
        return Optional.of(name.replace('_', '-'))
                .filter(pod -> !logical && pod.matches(Pattern.quote(cluster) + "-\\d+-0"))
                .map(pod -> pod.substring(0, pod.length() - 2));
    }

    public boolean belongsToUser(String cluster) {
        return instanceOf(cluster).isEmpty() && !name.equals(ANCHOR);
    }

    /**
     * Whether it is a table sync slot. A subscription creates one for a table's first copy, and recreates it if needed.
     */
    public boolean passing() {
        return !failover && name.matches("pg_\\d+_sync_\\d+_\\d+");
    }

    /** The share of the cap that it has used, from 0 to 1. */
    public double capUsed() {
        return lost
                ? 1
                : spare.map(left -> left <= 0 ? 1 : retained / ((double) retained + left))
                        .orElse(0.0);
    }

    /** The 100 slots nearest their cap, sorted by name, for the status and the metrics. */
    public static List<ReplicationSlot> mostPressing(List<ReplicationSlot> slots) {
        return slots.stream()
                .sorted(Comparator.comparingDouble(ReplicationSlot::capUsed).reversed())
                .limit(100)
                .sorted(Comparator.comparing(ReplicationSlot::name))
                .toList();
    }
}
