package io.hugepg.core.health;

import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.Set;

/** How long until the next pass, if no event comes first. Postgres itself sends none, so there always is a next. */
public final class RequeueDelay {
    public static final Duration AT_ONCE = Duration.ofMillis(200);
    public static final Duration SOON = Duration.ofSeconds(1);
    public static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    private RequeueDelay() {}

    /** {@code untilTurn} is the wait for the cluster's turn in the {@link ResyncSchedule}. */
    public static Duration after(Progress progress, boolean backupsBusy, Duration untilTurn) {
        if (progress instanceof Progress.Working working) {
            // A pod that starts or begins to stream does send an event, and a pass costs its servers a session each.
            return Set.of(
                                    Reason.Starting,
                                    Reason.Busy,
                                    Reason.CatchingUp,
                                    Reason.WalLost,
                                    Reason.Forked,
                                    Reason.InstanceDamaged)
                            .contains(working.reason())
                    ? Duration.ofSeconds(3)
                    : SOON;
        }
        if (backupsBusy) {
            return Duration.ofSeconds(3);
        }
        return progress instanceof Progress.Blocked ? Duration.ofSeconds(10) : untilTurn;
    }
}
