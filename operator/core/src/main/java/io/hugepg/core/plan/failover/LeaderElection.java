package io.hugepg.core.plan.failover;

import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Unblocks Patroni's leader election. When its record of the last primary is gone, every instance refuses promotion,
 * because only a comparison of all instances shows which has every commit.
 */
public final class LeaderElection {
    /** Longer than Patroni takes to say that it runs initdb, or to hold an election. */
    private static final Duration ABANDONED = Duration.ofSeconds(30);

    private LeaderElection() {}

    /** Empty unless a leader has to be named, or cannot be until more instances run. */
    public static Optional<Progress> next(PlanBuilder draft) {
        Snapshot seen = draft.seen;
        allowInitdb(draft);
        Optional<String> successor = seen.patroni().records().successor();
        if (seen.primary().isPresent()) {
            // A standby that is being promoted has yet to use its name.
            if (successor.isPresent() && !(seen.follows() && draft.config().following() == null)) {
                draft.then(new Step.ForgetSuccessor());
            }
            return Optional.empty();
        }
        List<String> holders = draft.members().stream()
                .filter(name -> name.equals(draft.ledger().identity().primary())
                        || seen.instance(name).mayHoldData())
                .toList();
        if (!(inDoubt(draft) || deadlocked(draft, holders))
                || successor.filter(draft.members()::contains).isPresent()) {
            return Optional.empty();
        }
        List<String> silent =
                holders.stream().filter(name -> replica(seen, name).isEmpty()).toList();
        if (!silent.isEmpty() || holders.isEmpty()) {
            return Optional.of(new Progress.Blocked(
                    Reason.LeaderUnknown,
                    "Patroni's record of who has every commit is gone, so nobody leads until every copy can be compared. Waiting for "
                            + String.join(", ", silent)
                            + " to run. To accept the loss of what only those hold, run: kubectl annotate configmap "
                            + seen.name() + "-sync --overwrite hugepg.io/successor=INSTANCE"));
        }
        String newest = Collections.max(
                holders,
                Comparator.<String>comparingLong(
                                name -> replica(seen, name).orElseThrow().timeline())
                        .thenComparingLong(
                                name -> replica(seen, name).orElseThrow().received())
                        .thenComparing(name -> seen.isLeader(name)));
        draft.then(
                new Step.NameSuccessor(newest, FailoverRules.of(draft.ledger()).synchronous()));
        return Optional.of(
                new Progress.Working(Reason.LeaderUnknown, newest + " has the newest copy, and is to lead."));
    }

    public static boolean inDoubt(PlanBuilder draft) {
        PatroniView.Records records = draft.seen.patroni().records();
        return draft.ledger().accepted()
                && (records.successor().isPresent()
                        || FailoverRules.of(draft.ledger()).blind(records));
    }

    /**
     * Whether Patroni will promote no replica, because one is on an old timeline and the other has less WAL than it.
     */
    private static boolean deadlocked(PlanBuilder draft, List<String> holders) {
        List<ServerState.Replica> copies = holders.stream()
                .flatMap(name -> replica(draft.seen, name).stream())
                .toList();
        return copies.size() == holders.size()
                && copies.stream().map(ServerState.Replica::timeline).distinct().count() > 1
                && draft.seen
                        .patroni()
                        .renewed()
                        .filter(time -> time.plus(ABANDONED).isAfter(draft.seen.now()))
                        .isEmpty()
                && draft.hasLasted("deadlock", ABANDONED);
    }

    private static Optional<ServerState.Replica> replica(Snapshot seen, String name) {
        return seen.instance(name)
                .running()
                .map(ServerState.Running::role)
                .filter(ServerState.Replica.class::isInstance)
                .map(ServerState.Replica.class::cast);
    }

    /**
     * An instance that dies during initdb leaves Patroni's initialize key behind, and all instances then wait forever.
     */
    private static void allowInitdb(PlanBuilder draft) {
        boolean idle = draft.seen.instances().stream()
                .flatMap(instance -> instance.placed().stream())
                .allMatch(pod -> pod.server().isAt(ServerState.Stage.IDLE)
                        || pod.server().isAt(ServerState.Stage.EMPTY));
        if (draft.seen.patroni().records().initializing()
                && draft.ledger().identity().mayInitialize()
                && idle
                && draft.hasLasted("initdb", ABANDONED)) {
            draft.then(new Step.AllowInitdb());
        }
    }
}
