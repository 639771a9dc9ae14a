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
public sealed interface Operation
        permits RestoreOperation,
                StandbyOperation,
                ImportOperation,
                UpgradeOperation,
                RollbackOperation,
                SwitchoverOperation,
                RebuildOperation {
    /** Every kind, the most urgent first. */
    static List<Operation> kinds() {
        return List.of(
                new RestoreOperation(),
                new RollbackOperation(),
                new SwitchoverOperation(),
                new RebuildOperation(),
                new ImportOperation(),
                new UpgradeOperation(),
                new StandbyOperation());
    }

    /** The name of this kind in the ledger and in {@code status.operation}. */
    String kind();

    /** The phases, whose names also appear in the ledger and the status. */
    List<Enum<?>> phases();

    /**
     * The standing rule that begins this kind. A kind with a rule may interrupt other operations, and one without waits
     * for them to end.
     */
    default Optional<StandingRule> rule() {
        return Optional.empty();
    }

    /** The standing rules that must not act while the operation is in this state. */
    Set<StandingRule> suspends(OperationState state);

    /**
     * Begins the operation with {@link PlanBuilder#enter} if it is needed. Returning a progress blocks less urgent
     * work.
     */
    Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target);

    /**
     * Returns the updated state, or empty if the operation is over. This also runs during hibernation, so it must plan
     * no step.
     */
    Optional<OperationState> review(PlanBuilder draft, OperationState state);

    /** Plans the steps of the current phase. Returning a progress blocks less urgent work. */
    default Optional<Progress> advance(PlanBuilder draft, OperationState state, Optional<RolloutTarget> target) {
        return Optional.empty();
    }

    /** Restores what the operation needs in a ledger that has just been rebuilt from the claims. */
    default void resume(PlanBuilder draft, OperationState state) {}

    /** Why the cluster is not ready, although its instances are and nothing else is to be done. */
    default Optional<Progress> standing(Snapshot seen, OperationState state) {
        return Optional.empty();
    }

    /** A sentence for {@code status.operation.progress}. */
    String progress(Snapshot seen, OperationState state);

    default OperationState state(Enum<?> phase, String instance, Map<String, String> details) {
        return new OperationState(kind(), phase.name(), instance, details, 0);
    }
}
