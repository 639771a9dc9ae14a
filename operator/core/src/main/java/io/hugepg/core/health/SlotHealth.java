package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The condition {@code SlotsHealthy}: whether users' replication slots are healthy, and would survive a failover. */
final class SlotHealth {
    private static final double MOST_OF_CAP = 0.5;

    private SlotHealth() {}

    static StatusCondition of(Snapshot seen, Ledger ledger) {
        if (seen.primary().isEmpty()) {
            return new StatusCondition(
                    StatusCondition.SLOTS_HEALTHY, Truth.Unknown, Reason.NoPrimary, "No primary has answered.");
        }
        List<ReplicationSlot> slots = seen.userSlots();
        if (slots.isEmpty()) {
            return new StatusCondition(
                    StatusCondition.SLOTS_HEALTHY, Truth.True, Reason.NoSlots, "Users have made no replication slot.");
        }
        ReplicationSlot worst = Collections.max(
                slots, Comparator.comparing(ReplicationSlot::lost).thenComparingDouble(ReplicationSlot::capUsed));
        if (worst.lost()) {
            return unhealthy(
                    Reason.SlotLost,
                    "Postgres has given up the slot " + worst.name()
                            + ", so its reader has missed changes. Drop it, and start that reader afresh.");
        }
        if (worst.capUsed() >= MOST_OF_CAP) {
            return unhealthy(
                    Reason.SlotLagging,
                    "The slot " + worst.name()
                            + " holds over half of the WAL that max_slot_wal_keep_size allows, and is lost at that limit. Have its reader catch up, or raise the limit.");
        }
        return ledger.members().keySet().stream()
                .filter(name ->
                        !seen.isPrimary(name) && seen.instance(name).running().isPresent())
                .flatMap(name -> seen.slotsOutOfStep(name).stream()
                        .map(slot -> unhealthy(
                                Reason.SlotNotCopied,
                                "The slot " + slot + " is not in step on " + name + " yet."
                                        + cause(seen.instance(name).report()))))
                .findFirst()
                .orElse(new StatusCondition(
                        StatusCondition.SLOTS_HEALTHY,
                        Truth.True,
                        Reason.Healthy,
                        "Every slot is within its limit, and on each running replica."));
    }

    private static String cause(PodReport report) {
        if (report.slotsNeedRestart()) {
            return " It needs WAL that this replica takes back only after a restart, which comes before any switchover.";
        }
        return report.slotError().isEmpty() ? "" : " The cause: " + report.slotError();
    }

    private static StatusCondition unhealthy(Reason reason, String message) {
        return new StatusCondition(StatusCondition.SLOTS_HEALTHY, Truth.False, reason, message);
    }
}
