package io.hugepg.core.plan.operation;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.spec.ActionAnnotations;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;

/** Judges which replicas can take over, and whether one should first catch up. */
final class SwitchoverCandidates {
    /** Lag delays a switchover, because a replica replays all its WAL before it takes writes. */
    private static final Bytes MOST_LAG = Bytes.mebi(256);

    private static final Duration TO_GAIN = Duration.ofMinutes(1);
    private static final Duration TO_CATCH_UP = Duration.ofMinutes(10);

    private SwitchoverCandidates() {}

    /**
     * Prefers a replica that has every slot, then one with little lag, then the warmest, then the first by name, so that the choice is
     * stable.
     */
    static Optional<String> best(PlanBuilder draft) {
        return draft.members().stream()
                .filter(name ->
                        !draft.seen.isPrimary(name) && refusal(draft, name).isEmpty())
                .min(Comparator.<String, Boolean>comparing(
                                name -> !draft.seen.slotsOutOfStep(name).isEmpty())
                        .thenComparing(name -> lag(draft.seen, name) > MOST_LAG.value())
                        .thenComparing(name -> !underWay(draft, name))
                        .thenComparing(
                                name -> -draft.seen.instance(name).warmth().orElse(0)));
    }

    /** Warmth changes while a replica is being warmed, which must not start the work over on another. */
    private static boolean underWay(PlanBuilder draft, String name) {
        return draft.seen.ledger().stream()
                .flatMap(ledger -> ledger.operations().states().stream())
                .anyMatch(state -> state.kind().equals(SwitchoverOperation.KIND)
                        && state.instance().equals(name));
    }

    /** The reason why this instance cannot take over, or empty if it can. */
    static Optional<String> refusal(PlanBuilder draft, String name) {
        if (!draft.members().contains(name)) {
            return Optional.of(ActionAnnotations.quoted(name) + " is none of the instances: "
                    + String.join(", ", draft.members()) + ".");
        }
        if (!DisruptionGate.inSync(draft, name)) {
            return Optional.of(name + " is not a healthy, streaming replica.");
        }
        if (DisruptionGate.paused(draft, name)) {
            return Optional.of(name + " has paused its replay, and cannot take over until that resumes.");
        }
        return DisruptionGate.mustMove(draft, name)
                ? Optional.of(name + " is on a node that is being drained, or is being rebuilt.")
                : Optional.empty();
    }

    /**
     * Whether to wait for a lagging replica. The wait is short if its lag is not shrinking, as more time would not
     * help.
     */
    static boolean shouldCatchUp(PlanBuilder draft, String name) {
        long lag = lag(draft.seen, name);
        if (lag <= MOST_LAG.value()) {
            return false;
        }
        boolean gains = lag < draft.note("lag of " + name, lag);
        return !draft.hasLasted("lag " + name, gains ? TO_CATCH_UP : TO_GAIN);
    }

    /** The WAL that it has yet to replay, in bytes. */
    static long lag(Snapshot seen, String name) {
        return seen.primaryRole()
                .map(ServerState.Primary::wal)
                .map(wal -> wal.position() - wal.replayed().getOrDefault(name, 0L))
                .orElse(0L);
    }
}
