package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.DatabaseIdentity;
import io.hugepg.core.ledger.ImportOrder;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.ImportReport;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.text.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Fills a new cluster from another server. The primary does the work, also while the operator is down. This passes on
 * what the user asks, and keeps clients out until the primary says that it is over.
 */
public final class ImportOperation implements Operation {
    /** The annotation's value when the import began, which asks for nothing. */
    private static final String STALE = "staleCutover";

    /** It begins with the first spec that is accepted, since no client may come before it. */
    public static void beginIfDue(PlanBuilder draft, ClusterSpec spec) {
        Ledger ledger = draft.ledger();
        spec.source()
                .filter(any -> ledger.identity().mayInitialize()
                        && ledger.importing().isEmpty()
                        && ledger.database().imported() == null)
                .ifPresent(source -> draft.enter(new ImportOrder(source, ImportOrder.Goal.Follow)
                        .storedIn(new ImportOperation()
                                .state(ImportReport.Phase.Checking, "", Map.of())
                                .with(STALE, cutover(draft)))));
    }

    @Override
    public String kind() {
        return ImportOrder.KIND;
    }

    @Override
    public List<Enum<?>> phases() {
        return Stream.of(ImportReport.Phase.values())
                .filter(phase -> !phase.over())
                .<Enum<?>>map(phase -> phase)
                .toList();
    }

    @Override
    public Set<StandingRule> suspends(OperationState state) {
        return Set.of(StandingRule.ADMITTING_CLIENTS);
    }

    @Override
    public Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target) {
        return Optional.empty();
    }

    @Override
    public Optional<OperationState> review(PlanBuilder draft, OperationState state) {
        Optional<ImportReport> report =
                draft.seen.importReport().filter(any -> draft.seen.primary().isPresent());
        ImportReport.Phase phase = report.map(ImportReport::phase).orElse(ImportReport.Phase.valueOf(state.phase()));
        if (!phase.over()) {
            return Optional.of(order(draft, state).storedIn(state.in(phase)));
        }
        boolean cutOver = phase == ImportReport.Phase.Imported;
        String notes = report.orElseThrow().progress();
        draft.amend(ledger ->
                ledger.withDatabase(ledger.database().after(new DatabaseIdentity.ImportOutcome(cutOver, notes))));
        draft.announce(cutOver ? Reason.Imported : Reason.Abandoned, Excerpt.message(notes));
        return Optional.empty();
    }

    @Override
    public Optional<Progress> standing(Snapshot seen, OperationState state) {
        boolean troubled = seen.importReport()
                .filter(report -> !report.trouble().isEmpty())
                .isPresent();
        return Optional.of(new Progress.Blocked(
                troubled ? Reason.ImportBlocked : Reason.Importing,
                "Clients are kept out until the import has cut over. " + progress(seen, state)));
    }

    @Override
    public String progress(Snapshot seen, OperationState state) {
        return seen.importReport().map(ImportReport::inWords).orElse("Waiting for the primary.")
                + (state.isIn(ImportReport.Phase.Following) ? whatNext(state) : "");
    }

    private static String whatNext(OperationState state) {
        return ImportOrder.of(state).goal() == ImportOrder.Goal.CutOver
                ? " The cutover is asked for, and begins once the primary has read that."
                : " To cut over, stop the source's clients and set the annotation " + ActionAnnotations.CUTOVER
                        + " to a new value.";
    }

    /** An import that is being abandoned has lost its slots, so that is not taken back. */
    private static ImportOrder order(PlanBuilder draft, OperationState state) {
        ImportOrder last = ImportOrder.of(state);
        if (last.goal() == ImportOrder.Goal.Abandon || !(draft.seen.intent() instanceof ParsedSpec.Valid valid)) {
            return last;
        }
        boolean asked = !cutover(draft).isEmpty() && !cutover(draft).equals(state.detail(STALE));
        return valid.spec()
                .source()
                .map(source -> new ImportOrder(source, asked ? ImportOrder.Goal.CutOver : ImportOrder.Goal.Follow))
                .orElse(new ImportOrder(last.source(), ImportOrder.Goal.Abandon));
    }

    private static String cutover(PlanBuilder draft) {
        return draft.seen.token(ActionAnnotations.CUTOVER);
    }
}
