package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.Optional;

/** The condition {@code Following}, which only a standby has. */
public final class StandbyHealth {
    private StandbyHealth() {}

    /** What the leader says, while the cluster follows a source. */
    public static Optional<StandbyReport> report(Snapshot seen, Ledger ledger) {
        return seen.standbyReport().filter(any -> follows(ledger));
    }

    public static boolean follows(Ledger ledger) {
        return ledger.standby().filter(order -> order.phase().follows()).isPresent();
    }

    static Optional<StatusCondition> of(Snapshot seen, Ledger ledger) {
        return Optional.of(report(seen, ledger)
                        .filter(report -> seen.follows()
                                && (report.lagBytes() != null
                                        || !report.trouble().isEmpty()))
                        .map(StandbyHealth::of)
                        .orElse(new StatusCondition(
                                StatusCondition.FOLLOWING,
                                Truth.Unknown,
                                Reason.Starting,
                                "No instance is seen to follow the source.")))
                .filter(any -> follows(ledger));
    }

    private static StatusCondition of(StandbyReport report) {
        if (!report.trouble().isEmpty()) {
            return new StatusCondition(StatusCondition.FOLLOWING, Truth.False, Reason.SourceTrouble, report.trouble());
        }
        return report.streaming()
                ? new StatusCondition(
                        StatusCondition.FOLLOWING, Truth.True, Reason.Streaming, "It streams from the source.")
                : new StatusCondition(
                        StatusCondition.FOLLOWING,
                        Truth.True,
                        Reason.Replaying,
                        "It replays the source's WAL as that arrives, and does not stream.");
    }
}
