package io.hugepg.controller.benchmark;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.Condition;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.kubernetes.Statuses;
import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.controller.runtime.PassFailures;
import io.hugepg.core.benchmark.campaign.BenchmarkNode;
import io.hugepg.core.benchmark.campaign.BenchmarkProgress;
import io.hugepg.core.status.Reason;
import io.hugepg.kube.Conditions;
import io.hugepg.kube.NameClash;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jboss.logging.Logger;

/** Runs a benchmark to its end, once. After that it only keeps its metrics. */
@ControllerConfiguration(name = BenchmarkReconciler.NAME)
public class BenchmarkReconciler implements Reconciler<HugePageBenchmark> {
    static final String NAME = "hugepagebenchmark";
    private static final Logger LOG = Logger.getLogger(BenchmarkReconciler.class);

    /** Each pass reads a running Job's log, and the Job would feel it if that were often. */
    private static final Duration PACE = Duration.ofSeconds(10);

    private final BenchmarkPass pass;
    private final Statuses statuses;
    private final Events events;
    private final Counter failures;
    private final ObjectGauges gauges;

    BenchmarkReconciler(
            BenchmarkPass pass, Statuses statuses, Events events, ObjectGauges gauges, PassFailures failures) {
        this.failures = failures.counter(NAME);
        this.pass = pass;
        this.statuses = statuses;
        this.events = events;
        this.gauges = gauges;
    }

    @Override
    public List<EventSource<?, HugePageBenchmark>> prepareEventSources(EventSourceContext<HugePageBenchmark> context) {
        return List.of(labelled(context, Job.class), labelled(context, Pod.class), gauges.removal(context));
    }

    @Override
    public UpdateControl<HugePageBenchmark> reconcile(HugePageBenchmark benchmark, Context<HugePageBenchmark> context) {
        if (benchmark.isMarkedForDeletion()) {
            return UpdateControl.noUpdate();
        }
        gauges.publish(benchmark, BenchmarkMetrics.of(benchmark, benchmark.getStatus()));
        if (over(benchmark.getStatus())) {
            return UpdateControl.noUpdate();
        }
        try {
            report(benchmark, advance(benchmark, context));
        } catch (KubernetesClientException e) {
            LOG.warnf(
                    "The status of benchmark %s is not written yet: %s",
                    benchmark.getMetadata().getName(), e.getMessage());
        }
        return UpdateControl.<HugePageBenchmark>noUpdate().rescheduleAfter(PACE);
    }

    private HugePageBenchmarkStatus advance(HugePageBenchmark benchmark, Context<HugePageBenchmark> context) {
        try {
            return pass.run(benchmark, context);
        } catch (NameClash clash) {
            return BenchmarkStatus.interrupted(
                    benchmark, BenchmarkProgress.unfinished(Reason.NameClash, Objects.toString(clash.getMessage())));
        } catch (RuntimeException e) {
            failures.increment();
            LOG.errorf(
                    e,
                    "Reconciling benchmark %s failed",
                    benchmark.getMetadata().getName());
            return BenchmarkStatus.interrupted(
                    benchmark,
                    BenchmarkProgress.unfinished(
                            Reason.OperatorError, "The operator is retrying after: " + e.getMessage()));
        }
    }

    private void report(HugePageBenchmark benchmark, HugePageBenchmarkStatus status) {
        if (status.equals(benchmark.getStatus()) || !statuses.replace(benchmark, status)) {
            return;
        }
        gauges.publish(benchmark, BenchmarkMetrics.of(benchmark, status));
        if (over(status)) {
            Condition passed = Conditions.find(status.conditions(), BenchmarkProgress.PASSED)
                    .orElseThrow();
            if (passed.status().equals("True")) {
                events.normal(benchmark, Reason.Finished, passed.message());
            } else {
                events.warning(benchmark, Reason.parse(passed.reason()).orElseThrow(), passed.message());
            }
        }
    }

    private static boolean over(HugePageBenchmarkStatus status) {
        return Conditions.find(status.conditions(), BenchmarkProgress.PASSED).stream()
                .anyMatch(passed -> !passed.status().equals("Unknown"));
    }

    private static <R extends HasMetadata> EventSource<R, HugePageBenchmark> labelled(
            EventSourceContext<HugePageBenchmark> context, Class<R> type) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(type, HugePageBenchmark.class)
                        .withLabelSelector(BenchmarkNode.BENCHMARK_LABEL)
                        .withSecondaryToPrimaryMapper(object -> Set.of(new ResourceID(
                                object.getMetadata().getLabels().get(BenchmarkNode.BENCHMARK_LABEL),
                                object.getMetadata().getNamespace())))
                        .build(),
                context);
    }
}
