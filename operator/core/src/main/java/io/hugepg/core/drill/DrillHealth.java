package io.hugepg.core.drill;

import io.hugepg.core.backup.Schedule;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The condition {@code RestoreProven}. */
final class DrillHealth {
    /** A drill may wait for its turn, and then take hours. */
    private static final Duration GRACE = Duration.ofDays(1);
    /** The scheduler reports a failure while a new claim is still being bound. */
    private static final Duration SCHEDULING = Duration.ofSeconds(30);

    private DrillHealth() {}

    static Optional<StatusCondition> of(DrillPlanner.Facts facts, DrillHistory history) {
        if (facts.archive().isEmpty()) {
            return Optional.of(condition(Truth.Unknown, Reason.NotConfigured, "A drill needs a spec.backup in force."))
                    .filter(any -> facts.asked());
        }
        return Optional.of(facts.archive().get().stanza())
                .filter(any -> facts.policy().isPresent() || facts.asked() || !history.equals(DrillHistory.NONE))
                .map(stanza -> judge(facts, history.of(stanza), noRoom(facts, history)));
    }

    private static StatusCondition judge(DrillPlanner.Facts facts, Optional<DrillResult> found, String noRoom) {
        if (found.isEmpty()) {
            return noRoom.isEmpty()
                    ? condition(
                            Truth.Unknown,
                            Reason.NoDrillYet,
                            facts.backedUp()
                                    ? "No drill of this stanza has ended yet."
                                    : "A drill waits for the first backup.")
                    : condition(Truth.Unknown, Reason.NoRoom, noRoom.strip());
        }
        DrillResult last = found.get();
        if (!last.passed()) {
            return condition(
                    Truth.False,
                    Reason.DrillFailed,
                    "The drill of " + last.time() + " failed. " + last.failure() + noRoom);
        }
        Optional<Instant> overdue = facts.policy()
                .filter(any -> facts.mode() != RunMode.HIBERNATING)
                .flatMap(policy -> Schedule.after(policy.schedule(), last.time()))
                .filter(due -> facts.now().isAfter(due.plus(GRACE)));
        if (overdue.isPresent()) {
            return condition(Truth.False, Reason.DrillOverdue, "A drill was due at " + overdue.get() + "." + noRoom);
        }
        return condition(
                Truth.True,
                noRoom.isEmpty() ? Reason.DrillPassed : Reason.NoRoom,
                "The drill of " + last.time()
                        + last.restored()
                                .map(restored -> " restored backup " + restored.backup() + " up to " + restored.to()
                                        + " in " + restored.seconds() + " s, and")
                                .orElse("")
                        + " passed." + noRoom);
    }

    private static String noRoom(DrillPlanner.Facts facts, DrillHistory history) {
        return facts.job()
                .filter(job -> facts.now().isAfter(job.created().plus(SCHEDULING)))
                .flatMap(job -> job.state() instanceof DrillJob.Waiting waiting
                                && !waiting.cause().isEmpty()
                        ? Optional.of(" A drill cannot start yet. " + waiting.cause())
                        : Optional.empty())
                .or(() -> history.postponed()
                        .map(postponed -> " A drill was given up at " + postponed.time() + ", with no result. "
                                + postponed.cause()))
                .orElse("");
    }

    private static StatusCondition condition(Truth truth, Reason reason, String message) {
        return new StatusCondition(StatusCondition.RESTORE_PROVEN, truth, reason, message);
    }
}
