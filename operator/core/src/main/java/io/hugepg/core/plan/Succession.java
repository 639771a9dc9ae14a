package io.hugepg.core.plan;

import io.hugepg.core.cluster.FailoverRules;
import io.hugepg.core.cluster.Patroni;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.cluster.Snapshot;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Mends what keeps Patroni from choosing a leader. When its record of the last primary is gone, each instance refuses to be
 * promoted. Only all the copies together can then tell which has every commit.
 */
final class Succession {
    /** Longer than Patroni takes to say that it runs initdb, or to hold an election. */
    private static final Duration ABANDONED = Duration.ofSeconds(30);

    private Succession() {}

    /** Empty unless a person or an instance is awaited. */
    static Optional<Progress> next(Draft draft) {
        Snapshot seen = draft.seen;
        allowInitdb(draft);
        Optional<String> successor = seen.patroni().records().successor();
        if (seen.primary().isPresent()) {
            if (successor.isPresent()) {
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
                    "LeaderUnknown",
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
                        .thenComparing(name -> seen.patroni().leader().equals(Optional.of(name))));
        draft.then(
                new Step.NameSuccessor(newest, FailoverRules.of(draft.ledger()).synchronous()));
        return Optional.of(new Progress.Working("LeaderUnknown", newest + " has the newest copy, and is to lead."));
    }

    static boolean inDoubt(Draft draft) {
        Patroni.Records records = draft.seen.patroni().records();
        return draft.ledger().accepted()
                && (records.successor().isPresent()
                        || FailoverRules.of(draft.ledger()).blind(records));
    }

    /** Patroni lets neither lead: one is on an old timeline, and the other has less WAL than that one. */
    private static boolean deadlocked(Draft draft, List<String> holders) {
        List<Server.Replica> copies = holders.stream()
                .flatMap(name -> replica(draft.seen, name).stream())
                .toList();
        return copies.size() == holders.size()
                && copies.stream().map(Server.Replica::timeline).distinct().count() > 1
                && draft.seen
                        .patroni()
                        .renewed()
                        .filter(time -> time.plus(ABANDONED).isAfter(draft.seen.now()))
                        .isEmpty()
                && draft.hasLasted("deadlock", ABANDONED);
    }

    private static Optional<Server.Replica> replica(Snapshot seen, String name) {
        return seen.instance(name)
                .running()
                .map(Server.Running::role)
                .filter(Server.Replica.class::isInstance)
                .map(Server.Replica.class::cast);
    }

    /** An instance that dies in initdb leaves its claim behind, and all then wait for it. */
    private static void allowInitdb(Draft draft) {
        boolean idle = draft.seen.instances().stream()
                .flatMap(instance -> instance.placed().stream())
                .allMatch(pod -> pod.server().equals(Server.Starting.IDLE)
                        || pod.server().equals(Server.Starting.EMPTY));
        if (draft.seen.patroni().records().initializing()
                && draft.ledger().identity().mayInitialize()
                && idle
                && draft.hasLasted("initdb", ABANDONED)) {
            draft.then(new Step.AllowInitdb());
        }
    }
}
