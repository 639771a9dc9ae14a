package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.OperationState;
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
 * One kind of work in phases. Its {@link OperationState} is stored in the ledger and mirrored on the claims before any
 * step of a phase runs, so the operator may die, and the ledger may be lost, at any point.
 */
public sealed interface Operation permits RestoreOperation, SwitchoverOperation, RebuildOperation {
    /** Every kind, the most urgent first. */
    static List<Operation> kinds() {
        return List.of(new RestoreOperation(), new SwitchoverOperation(), new RebuildOperation());
    }

    /** Its name in the ledger and in {@code status.operation}. */
    String kind();

    /** Their names are stored and shown too. */
    List<Enum<?>> phases();

    /** The standing rule that begins it. Such a kind may interrupt others, and one with no rule waits for them to end. */
    default Optional<StandingRule> rule() {
        return Optional.empty();
    }

    /** The standing rules that must not act while it is in this state. */
    Set<StandingRule> suspends(OperationState state);

    /** Begins it with {@link PlanBuilder#enter}, if it is called for. A result holds up all less urgent work. */
    Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target);

    /** Its state by what is observed now, or empty if it is over. This runs even during hibernation, so it plans no step. */
    Optional<OperationState> review(PlanBuilder draft, OperationState state);

    /** Plans the steps of the present phase. A result holds up all less urgent work. */
    default Optional<Progress> advance(PlanBuilder draft, OperationState state) {
        return Optional.empty();
    }

    /** Puts back what it needs in a ledger that has just been rebuilt from the claims. */
    void resume(PlanBuilder draft, OperationState state);

    /** A sentence for {@code status.operation.progress}. */
    String progress(Snapshot seen, OperationState state);

    default OperationState state(Enum<?> phase, String instance, Map<String, String> details) {
        return new OperationState(kind(), phase.name(), instance, details, 0);
    }
}
