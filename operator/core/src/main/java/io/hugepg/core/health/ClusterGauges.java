package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PrimaryChanges;
import io.hugepg.core.observed.ImportReport;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A cluster's health in numbers, for monitoring.
 *
 * @param writable whether a primary takes writes
 * @param offHugePages running instances on base pages, whatever the policy
 * @param exposed running instances that are exposed to the preemption regression
 * @param rolloutBlocked whether running pods are kept because their replacements would not fit, or did not work
 * @param warmth by replica, the percentage of the primary's hot blocks that it holds
 */
public record ClusterGauges(
        long instances,
        long ready,
        boolean writable,
        long offHugePages,
        long exposed,
        boolean rolloutBlocked,
        PrimaryChanges primaryChanges,
        List<ReplicationSlot> slots,
        Map<String, Integer> warmth,
        Optional<ImportReport> importing) {

    private static final Set<Reason> BLOCKED =
            Set.of(Reason.RolloutBlocked, Reason.RolloutHalted, Reason.RebuildBlocked);

    public static ClusterGauges of(Snapshot seen, Ledger ledger, Progress overall) {
        Map<String, Integer> warmth = new TreeMap<>();
        ledger.members()
                .keySet()
                .forEach(name -> seen.instance(name).warmth().ifPresent(percent -> warmth.put(name, percent)));
        return new ClusterGauges(
                ledger.members().size(),
                ledger.members().keySet().stream().filter(seen::healthy).count(),
                seen.led()
                        && Optional.ofNullable(ledger.config())
                                .map(PatroniConfig::following)
                                .isEmpty()
                        && !seen.follows(),
                PageConditions.countOffHugePages(seen),
                PageConditions.countExposed(seen),
                overall instanceof Progress.Unsettled unsettled && BLOCKED.contains(unsettled.reason()),
                ledger.changes().primaryChanges(),
                seen.userSlots(),
                warmth,
                ledger.importing().flatMap(any -> seen.importReport()));
    }
}
