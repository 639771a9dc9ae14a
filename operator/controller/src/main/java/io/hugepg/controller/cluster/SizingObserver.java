package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.plan.goal.SizingRequests;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.fleet.Fleet;
import io.hugepg.kube.sizing.SizingJob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a cluster's sizing Jobs. */
record SizingObserver(Fleet fleet, OperatorConfig config) {
    private static final String SPEC_CHANGED = "The spec or a LimitRange has changed since the sizing Job was made.";

    Map<String, SizingOutcome> observe(ReconcileContext pass, ParsedSpec intent, Optional<Ledger> ledger) {
        Optional<ClusterSpec> spec =
                intent instanceof ParsedSpec.Valid valid ? Optional.of(valid.spec()) : Optional.empty();
        List<SizingRequest> questions =
                spec.map(valid -> SizingRequests.all(valid, ledger)).orElse(List.of());
        String prefix = SizingJob.prefix(pass.names().cluster());
        Map<String, SizingOutcome> outcomes = new HashMap<>();
        for (Job job : pass.owned().all(Job.class)) {
            String name = job.getMetadata().getName();
            if (name.startsWith(prefix) && !job.isMarkedForDeletion()) {
                String key = name.substring(prefix.length());
                outcomes.put(
                        key,
                        questions.stream()
                                .filter(question -> question.key().equals(key))
                                .findFirst()
                                .map(question -> outcome(
                                        pass, question, spec.orElseThrow().pullSecrets(), job))
                                .orElse(new SizingOutcome.Retry(SPEC_CHANGED)));
            }
        }
        return outcomes;
    }

    private SizingOutcome outcome(ReconcileContext pass, SizingRequest question, List<String> pullSecrets, Job job) {
        List<Pod> pods = pass.owned().all(Pod.class).stream()
                .filter(pod -> pod.hasOwnerReferenceFor(job))
                .toList();
        SizingOutcome outcome = SizingJob.read(question, job, pods);
        List<Limits> ranges = fleet.site(pass.names().namespace()).limits();
        if (outcome instanceof SizingOutcome.Waiting
                && SizingJob.outdated(
                        job,
                        SizingJob.render(
                                pass.resource(), question, pullSecrets, ranges, RunAs.usual(config.openShift())))) {
            return new SizingOutcome.Retry(SPEC_CHANGED);
        }
        return outcome instanceof SizingOutcome.Retry retry ? retry.atAge(Ownership.age(job)) : outcome;
    }
}
