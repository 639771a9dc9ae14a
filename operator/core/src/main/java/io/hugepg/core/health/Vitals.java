package io.hugepg.core.health;

import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.ReplicationSlot;
import io.hugepg.core.cluster.Snapshot;
import io.hugepg.core.cluster.Successions;
import io.hugepg.core.plan.Progress;
import java.util.List;
import java.util.Set;

/**
 * A cluster's health in numbers, for monitoring.
 *
 * @param writable whether a primary takes writes
 * @param offHugePages running instances on base pages, whatever the policy
 * @param exposed running instances that are exposed to the preemption regression
 * @param rolloutBlocked whether running pods are kept because their replacements would not fit, or did not work
 */
public record Vitals(
        long instances,
        long ready,
        boolean writable,
        long offHugePages,
        long exposed,
        boolean rolloutBlocked,
        Successions successions,
        List<ReplicationSlot> slots) {

    private static final Set<String> BLOCKED = Set.of("RolloutBlocked", "RolloutHalted", "RebuildBlocked");

    public static Vitals of(Snapshot seen, Ledger ledger, Progress overall) {
        return new Vitals(
                ledger.members().size(),
                ledger.members().keySet().stream().filter(seen::healthy).count(),
                seen.writable(),
                PageFindings.countOffHugePages(seen),
                PageFindings.countExposed(seen),
                overall instanceof Progress.Unsettled unsettled && BLOCKED.contains(unsettled.reason()),
                ledger.course().successions(),
                seen.userSlots());
    }
}
