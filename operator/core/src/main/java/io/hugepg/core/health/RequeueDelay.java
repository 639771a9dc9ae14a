package io.hugepg.core.health;

import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.Set;

/**
 * The delay until the next reconcile, if no event comes first. There always is one, because Postgres sends no events.
 */
public final class RequeueDelay {
    public static final Duration AT_ONCE = Duration.ofMillis(200);
    public static final Duration SOON = Duration.ofSeconds(1);
    public static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    private RequeueDelay() {}

    /** Picks the delay. {@code untilTurn} is the time until the cluster's next resync in the {@link ResyncSchedule}. */
    public static Duration after(Progress progress, boolean backupsBusy, Duration untilTurn) {
        if (progress instanceof Progress.Working working) {
            // These can poll slowly: a pod that starts or begins to stream sends an event, and each reconcile opens a
            // session on every server.
            return Set.of(
                                    Reason.Starting,
                                    Reason.PoolerStarting,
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
