package io.hugepg.core.plan.goal;

import io.hugepg.core.plan.restore.PendingRestore;
import io.hugepg.core.plan.scaling.Scaling;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The result of resolving a spec: a rollout target, or the reason why there is none. */
public sealed interface TargetResolution permits RolloutTarget, TargetResolution.Pending {
    /** The spec is refused, or Postgres has not sized it yet. */
    record Pending(Progress progress) implements TargetResolution {}

    default Optional<RolloutTarget> target() {
        return this instanceof RolloutTarget known ? Optional.of(known) : Optional.empty();
    }

    static TargetResolution of(PlanBuilder draft) {
        if (!(draft.seen.intent() instanceof ParsedSpec.Valid valid)) {
            SizingResults.dropJobsExcept(draft, Set.of());
            return new Pending(Progress.Stalled.by(((ParsedSpec.Invalid) draft.seen.intent()).problems()));
        }
        ClusterSpec spec = valid.spec();
        Optional<Progress> unloading = InstalledLibraries.review(draft, spec);
        if (unloading.isPresent()) {
            return new Pending(unloading.get());
        }
        Map<String, SizingRequest> questions = new LinkedHashMap<>();
        SizingRequests.all(spec, Optional.of(draft.ledger()))
                .forEach(question -> questions.put(question.key(), question));
        Optional<Progress> unanswered = SizingResults.collect(draft, questions, spec.pullSecrets());
        if (unanswered.isPresent()) {
            return new Pending(unanswered.get());
        }
        List<ShapeFactory> designs = SizingRequests.of(spec, Optional.of(draft.ledger())).stream()
                .map(question -> design(draft, spec, question).orElseThrow())
                .toList();
        ShapeFactory last = designs.get(0);
        List<Problem> refusals = DataCompatibility.of(draft, last);
        if (!refusals.isEmpty()) {
            return new Pending(Progress.Stalled.by(refusals));
        }
        List<Problem> unusable = draft.seen.references().unusable();
        if (!unusable.isEmpty()) {
            return new Pending(new Progress.Blocked(
                    Reason.ReferenceUnusable, Progress.Stalled.by(unusable).message()));
        }
        Optional<Progress> hold = Collations.hold(draft, last);
        if (hold.isPresent()) {
            return new Pending(hold.get());
        }
        ShapeFactory interim = designs.get(designs.size() - 1);
        List<String> roster = Scaling.roster(draft, PendingRestore.pending(draft, spec) ? 1 : spec.instances());
        RolloutTarget target = new RolloutTarget(last, interim, PodLayout.pageSize(draft, last, roster), roster);
        return TunedDefaults.adopt(draft, target)
                ? new Pending(new Progress.Working(Reason.Sizing, "Taking the present defaults with this rollout."))
                : target;
    }

    /** Empty until Postgres has answered the question. */
    static Optional<ShapeFactory> design(PlanBuilder draft, ClusterSpec spec, SizingRequest question) {
        return Optional.ofNullable(draft.ledger().sizings().sized().get(question.key()))
                .map(sizing -> new ShapeFactory(
                        spec,
                        question,
                        sizing,
                        draft.ledger(),
                        draft.ledger().changes().restartToken(),
                        PendingRestore.token(draft, spec)));
    }
}
