package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationStack;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.status.Progress;
import java.util.List;
import java.util.Optional;

/** Runs the ledger's operations, whatever their kind. */
public final class Operations {
    private Operations() {}

    /** What {@code status.operation} shows. */
    public record Report(String kind, String phase, String progress) {}

    /** False if a newer operator has stored a kind or a phase that this one lacks. */
    public static boolean understood(OperationStack stack) {
        return stack.states().stream()
                .allMatch(state -> find(state)
                        .filter(kind -> kind.phases().stream().anyMatch(state::isIn))
                        .isPresent());
    }

    public static void resume(PlanBuilder draft) {
        states(draft).forEach(state -> kindOf(state).resume(draft, state));
    }

    /** Ends the operations that are over, and lets the others suspend standing rules. */
    public static void review(PlanBuilder draft) {
        for (OperationState state : states(draft)) {
            kindOf(state).review(draft, state).ifPresentOrElse(draft::enter, () -> draft.end(state));
        }
        suspendRules(draft);
    }

    /** Begins and advances operations, the most urgent kind first, until one has something to do. */
    public static Optional<Progress> next(PlanBuilder draft, Optional<RolloutTarget> target) {
        for (Operation kind : Operation.kinds()) {
            Optional<Progress> progress = mayBegin(draft, kind) ? kind.begin(draft, target) : Optional.empty();
            suspendRules(draft);
            for (OperationState state : states(draft)) {
                if (progress.isEmpty()
                        && state.kind().equals(kind.kind())
                        && kind.rule().stream().allMatch(draft::allows)) {
                    progress = kind.advance(draft, state, target);
                }
            }
            if (progress.isPresent()) {
                return progress;
            }
        }
        return Optional.empty();
    }

    /** Advances the operation that suspends {@link StandingRule#ROLLING_OUT}. */
    public static Progress alone(PlanBuilder draft, Optional<RolloutTarget> target) {
        OperationState state = states(draft).stream()
                .filter(any -> suspends(any, StandingRule.ROLLING_OUT))
                .findFirst()
                .orElseThrow();
        return kindOf(state).advance(draft, state, target).orElseThrow();
    }

    /** Keeps clients out, and has Patroni run a standby, for exactly as long as the operations say. */
    public static void configurePatroni(PlanBuilder draft) {
        boolean admits = states(draft).stream().noneMatch(state -> suspends(state, StandingRule.ADMITTING_CLIENTS));
        Optional.ofNullable(draft.ledger().config())
                .ifPresent(config -> draft.amend(ledger -> ledger.withConfig(config.admittingClients(admits)
                        .withFollowing(ledger.standby()
                                .flatMap(order -> order.following(draft.seen.uid()))
                                .orElse(null)))));
    }

    public static Optional<Progress> standing(Snapshot seen, Ledger ledger) {
        return ledger.operations().states().stream()
                .flatMap(state -> find(state).flatMap(kind -> kind.standing(seen, state)).stream())
                .findFirst();
    }

    public static Optional<Report> report(Snapshot seen, Ledger ledger) {
        return ledger.operations()
                .current()
                .flatMap(state ->
                        find(state).map(kind -> new Report(state.kind(), state.phase(), kind.progress(seen, state))));
    }

    private static boolean suspends(OperationState state, StandingRule rule) {
        return kindOf(state).suspends(state).contains(rule);
    }

    private static boolean mayBegin(PlanBuilder draft, Operation kind) {
        return kind.rule().map(draft::allows).orElse(states(draft).isEmpty());
    }

    private static void suspendRules(PlanBuilder draft) {
        states(draft).forEach(state -> draft.suspend(kindOf(state).suspends(state)));
    }

    private static List<OperationState> states(PlanBuilder draft) {
        return draft.ledger().operations().states();
    }

    private static Operation kindOf(OperationState state) {
        return find(state).orElseThrow();
    }

    private static Optional<Operation> find(OperationState state) {
        return Operation.kinds().stream()
                .filter(kind -> kind.kind().equals(state.kind()))
                .findFirst();
    }
}
