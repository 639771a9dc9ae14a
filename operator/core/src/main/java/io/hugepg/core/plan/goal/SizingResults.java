package io.hugepg.core.plan.goal;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.sizing.Sizing;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Collects the results of the {@link SizingRequests}, and keeps them in the ledger. */
public final class SizingResults {
    private SizingResults() {}

    /** Returns why the spec cannot be acted on yet, or empty if it is sized. The requests are given by key. */
    static Optional<Progress> collect(
            PlanBuilder draft, Map<String, SizingRequest> questions, List<String> pullSecrets) {
        Ledger.Sizings known = draft.ledger().sizings();
        Map<String, Sizing> sized = new TreeMap<>();
        Map<String, List<Problem>> refused = new TreeMap<>();
        Set<String> running = new HashSet<>();
        Optional<Progress> waiting = Optional.empty();

        for (Map.Entry<String, SizingRequest> question : questions.entrySet()) {
            String key = question.getKey();
            SizingOutcome outcome =
                    remembered(known, key).orElse(draft.seen.sizingJobs().get(key));
            if (outcome instanceof SizingOutcome.Sized answer) {
                sized.put(key, answer.sizing());
            } else if (outcome instanceof SizingOutcome.Refused refusal) {
                refused.put(key, refusal.problems());
            } else if (outcome instanceof SizingOutcome.Retry retry) {
                waiting = Optional.of(new Progress.Working(Reason.Sizing, retry.why()));
            } else if (outcome instanceof SizingOutcome.Waiting wait) {
                running.add(key);
                waiting = Optional.of(new Progress.Blocked(Reason.Sizing, wait.why()));
            } else {
                draft.then(new Step.RunJob(new HelperJob.SizeSegment(question.getValue(), pullSecrets)));
                waiting =
                        Optional.of(new Progress.Blocked(Reason.Sizing, "Asking Postgres for its shared memory size."));
            }
        }
        draft.amend(ledger -> ledger.withSizings(new Ledger.Sizings(sized, refused)));
        dropJobsExcept(draft, running);
        Optional<Progress> refusal = refused.values().stream().findFirst().map(Progress.Stalled::by);
        return refusal.isPresent() ? refusal : waiting;
    }

    public static void dropJobsExcept(PlanBuilder draft, Set<String> keys) {
        draft.seen.sizingJobs().keySet().stream()
                .filter(key -> !keys.contains(key))
                .sorted()
                .forEach(key -> draft.then(new Step.DeleteJob(HelperJob.SizeSegment.nameOf(key))));
    }

    private static Optional<SizingOutcome> remembered(Ledger.Sizings known, String key) {
        return Optional.ofNullable(known.sized().get(key))
                .<SizingOutcome>map(SizingOutcome.Sized::new)
                .or(() -> Optional.ofNullable(known.refused().get(key)).map(SizingOutcome.Refused::new));
    }
}
