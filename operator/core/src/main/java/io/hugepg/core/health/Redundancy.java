package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.List;
import java.util.Optional;

/** The condition {@code Redundant}: whether every acknowledged commit is on two instances. */
final class Redundancy {
    private static final String ZONE = "topology.kubernetes.io/zone";

    private Redundancy() {}

    static StatusCondition of(Snapshot seen, Ledger ledger) {
        PatroniConfig config = ledger.config();
        if (config == null || seen.primary().isEmpty()) {
            return new StatusCondition(
                    StatusCondition.REDUNDANT, Truth.Unknown, Reason.NoPrimary, "No primary has answered.");
        }
        String primary = seen.primary().orElseThrow();
        List<String> replicas = ledger.members().keySet().stream()
                .filter(name -> seen.healthy(name) && seen.synchronous(name))
                .toList();
        if (seen.follows()) {
            return new StatusCondition(
                    StatusCondition.REDUNDANT, Truth.Unknown, Reason.Standby, "A standby acknowledges no commits.");
        }
        if (ledger.members().size() == 1) {
            return alone(Reason.SingleInstance, primary + " holds the only copy. Raise spec.instances.");
        }
        String zone = sharedZone(seen, ledger)
                .map(name ->
                        " All instances are in the zone " + name + ". Rebuild a replica to have it prefer another.")
                .orElse("");
        if (config.durability() == Durability.ASYNCHRONOUS) {
            return alone(
                    Reason.Asynchronous,
                    "Commits are acknowledged before a replica has them, as spec.durability says." + zone);
        }
        return replicas.isEmpty()
                ? alone(
                        Reason.NoSynchronousReplica,
                        "No replica confirms the commits of " + primary + ". The condition Ready says why.")
                : new StatusCondition(
                        StatusCondition.REDUNDANT,
                        Truth.True,
                        zone.isEmpty() ? Reason.Replicated : Reason.SameZone,
                        "Every commit on " + primary + " waits for " + String.join(" or ", replicas) + "." + zone);
    }

    /** The zone that all instances are in. Empty if they are spread, or there is no other zone. */
    private static Optional<String> sharedZone(Snapshot seen, Ledger ledger) {
        List<String> zones = ledger.members().keySet().stream()
                .map(name -> seen.nodeOf(name).map(Redundancy::zone).orElse(""))
                .distinct()
                .toList();
        return Optional.of(zones.get(0))
                .filter(zone -> zones.size() == 1 && !zone.isEmpty())
                .filter(zone -> seen.site().nodes().stream()
                        .map(Redundancy::zone)
                        .anyMatch(other -> !other.isEmpty() && !other.equals(zone)));
    }

    private static String zone(NodeView node) {
        return node.labels().getOrDefault(ZONE, "");
    }

    private static StatusCondition alone(Reason reason, String message) {
        return new StatusCondition(StatusCondition.REDUNDANT, Truth.False, reason, message);
    }
}
