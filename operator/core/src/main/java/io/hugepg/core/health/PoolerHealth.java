package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PoolerShape;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.pooler.PoolerConfig;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.text.Excerpt;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks whether the pooler runs as the ledger says, and if not, picks the most useful reason. */
public final class PoolerHealth {
    private PoolerHealth() {}

    /** One word for the status. */
    public static String state(PoolerView.Pod pod) {
        if (pod.deleting()) {
            return "Draining";
        }
        return pod.ready() ? pod.report().map(report -> report.state().name()).orElse("Unreachable") : "Starting";
    }

    static Optional<Progress> of(Snapshot seen, Ledger ledger) {
        return ledger.poolerConfig(seen.name())
                .flatMap(config -> failure(seen.pooler())
                        .or(() -> seen.follows()
                                ? Optional.empty()
                                : lag(seen.pooler(), ledger.pooler().orElseThrow(), config)));
    }

    private static Optional<Progress> failure(PoolerView pooler) {
        return pooler.deployment()
                .flatMap(PoolerView.Deployment::refusal)
                .map(words -> "The API server refuses a pooler pod: " + words)
                .or(() -> staying(pooler)
                        .flatMap(pod ->
                                pod.failure().map(words -> "The pooler pod " + pod.name() + " " + words).stream())
                        .findFirst())
                .map(message -> new Progress.Blocked(Reason.PoolerFailing, message));
    }

    private static Optional<Progress> lag(PoolerView pooler, PoolerSpec spec, PoolerConfig config) {
        boolean whole = staying(pooler).count() == spec.instances()
                && pooler.deployment()
                        .filter(deployment -> deployment.current()
                                && deployment.shape().revision().equals(PoolerShape.Revision.of(spec)))
                        .isPresent();
        return staying(pooler)
                .flatMap(pod -> lag(pod, config).map(words -> "The pooler pod " + pod.name() + " " + words).stream())
                .findFirst()
                .or(() -> whole ? Optional.empty() : Optional.of("The pooler's Deployment is making its pods."))
                .map(message -> new Progress.Working(Reason.PoolerStarting, message));
    }

    private static Optional<String> lag(PoolerView.Pod pod, PoolerConfig config) {
        if (pod.report().isEmpty()) {
            return Optional.of(
                    pod.ready()
                            ? "does not answer the operator, so it would miss a pause. Check its node, and that no NetworkPolicy keeps the operator from port 8008."
                            : "is starting.");
        }
        PoolerView.Report report = pod.report().get();
        if (report.state() == PoolerView.State.NoPrimary) {
            return Optional.of("is looking for the primary"
                    + (report.trouble().isEmpty() ? "." : "; " + Excerpt.message(report.trouble()) + "."));
        }
        if (!report.mark().equals(config.mark())) {
            return Optional.of("has not loaded the settings yet.");
        }
        return pod.ready() ? Optional.empty() : Optional.of("is starting.");
    }

    private static Stream<PoolerView.Pod> staying(PoolerView pooler) {
        return pooler.pods().stream().filter(pod -> !pod.deleting());
    }
}
