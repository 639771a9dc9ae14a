package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.status.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gives a new cluster its data from a backup. The first instance's init container does the work, and the others then
 * copy it.
 */
final class RestoreOperation implements Operation {
    enum Phase {
        Waiting,
        Restoring,
        Opening
    }

    @Override
    public String kind() {
        return "Restore";
    }

    @Override
    public List<Enum<?>> phases() {
        return List.of(Phase.values());
    }

    /** There is no primary yet to switch over from or to copy. */
    @Override
    public Set<StandingRule> suspends(OperationState state) {
        return Set.of(StandingRule.SWITCHING_OVER, StandingRule.REBUILDING);
    }

    @Override
    public Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target) {
        draft.members().stream()
                .findFirst()
                .filter(any -> draft.ledger().restoring().isPresent())
                .flatMap(first -> review(draft, state(Phase.Waiting, first, Map.of())))
                .ifPresent(draft::enter);
        return Optional.empty();
    }

    @Override
    public Optional<OperationState> review(PlanBuilder draft, OperationState state) {
        Instance instance = draft.seen.instance(state.instance());
        if (draft.seen.primary().isPresent()) {
            return Optional.empty();
        }
        if (!instance.report().restored().isEmpty()) {
            return Optional.of(state.in(Phase.Opening));
        }
        // A rebuilt ledger knows of no restore until it has accepted the spec again.
        boolean pending = draft.ledger().accepted()
                ? draft.ledger().restoring().isPresent()
                : draft.ledger().identity().mayInitialize();
        return instance.placed()
                .map(pod -> phaseOf(pod.server()))
                .orElse(Optional.of(Phase.Waiting))
                .filter(any -> pending)
                .map(state::in);
    }

    @Override
    public String progress(Snapshot seen, OperationState state) {
        String name = state.instance();
        ServerState server =
                seen.instance(name).placed().map(Instance.Pod::server).orElse(ServerState.Starting.IDLE);
        return switch (Phase.valueOf(state.phase())) {
            case Waiting -> "Waiting for the pod of " + name + " to start.";
            case Restoring ->
                server instanceof ServerState.Starting starting
                        ? name + ": " + starting.activity() + "."
                        : "The restore has failed. The condition Ready says why.";
            case Opening -> name + " has the data, and is opening for writes.";
        };
    }

    /** Empty once Patroni runs with nothing restored, which means that the repository held no backup. */
    private static Optional<Phase> phaseOf(ServerState server) {
        ServerState.Fault fault =
                server instanceof ServerState.Failing failing ? failing.fault() : ServerState.Fault.OTHER;
        if (server.isAt(ServerState.Stage.RESTORING)
                || fault == ServerState.Fault.RESTORE
                || fault == ServerState.Fault.RESTORE_REFUSED) {
            return Optional.of(Phase.Restoring);
        }
        return Optional.of(Phase.Waiting)
                .filter(any -> server.isAt(ServerState.Stage.NO_CONTAINER) || server instanceof ServerState.Failing);
    }
}
