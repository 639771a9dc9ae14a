package io.hugepg.core.plan;

import io.hugepg.core.cluster.Intent;
import io.hugepg.core.cluster.Spec;
import io.hugepg.core.settings.Problem;
import io.hugepg.core.sizing.SizingRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What the spec comes to: a target, or the reason why there is none. */
sealed interface Resolution permits Target, Resolution.Pending {
    /** The spec is refused, or Postgres has not sized it yet. */
    record Pending(Progress progress) implements Resolution {}

    static Resolution of(Draft draft) {
        if (!(draft.seen.intent() instanceof Intent.Valid valid)) {
            Answers.dropJobsExcept(draft, Set.of());
            return new Pending(Progress.Stalled.by(((Intent.Invalid) draft.seen.intent()).problems()));
        }
        Spec spec = valid.spec();
        Map<String, SizingRequest> questions = new LinkedHashMap<>();
        Questions.of(spec, Optional.of(draft.ledger())).forEach(question -> questions.put(question.key(), question));
        Optional<Progress> unanswered = Answers.collect(draft, questions, spec.pullSecrets());
        if (unanswered.isPresent()) {
            return new Pending(unanswered.get());
        }
        List<Design> designs = new ArrayList<>();
        questions.forEach((key, question) -> designs.add(new Design(
                spec,
                question,
                Objects.requireNonNull(draft.ledger().sizings().sized().get(key)),
                draft.ledger().course().restartToken(),
                Restores.token(draft, spec))));
        Design last = designs.get(0);
        List<Problem> refusals = Refusals.of(draft, last);
        if (!refusals.isEmpty()) {
            return new Pending(Progress.Stalled.by(refusals));
        }
        List<Problem> unusable = draft.seen.references().unusable();
        if (!unusable.isEmpty()) {
            return new Pending(new Progress.Blocked(
                    "ReferenceUnusable", Progress.Stalled.by(unusable).message()));
        }
        Design interim = designs.get(designs.size() - 1);
        List<String> roster = Scaling.roster(draft, Restores.pending(draft, spec) ? 1 : spec.instances());
        Target target = new Target(last, interim, Layout.pageSize(draft, last, roster), roster);
        return Tuning.adopt(draft, target)
                ? new Pending(new Progress.Working("Sizing", "Taking the present defaults with this rollout."))
                : target;
    }
}
