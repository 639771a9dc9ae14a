package io.hugepg.controller.node;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.api.HugePageNode;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.node.NodeFacts;
import io.hugepg.core.node.NodeReport;
import io.hugepg.core.node.PoolNorm;
import io.hugepg.core.node.ProbeScope;
import io.hugepg.kube.fleet.Fleet;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.retry.GradualRetry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps each node's HugePageNode and labels true, and writes nothing while they are. */
@ControllerConfiguration(
        name = "hugepagenode",
        generationAwareEventProcessing = false,
        informer = @Informer(informerListLimit = Fleet.PAGE))
@GradualRetry(maxAttempts = -1, maxInterval = 60_000)
public class HugePageNodeReconciler implements Reconciler<HugePageNode> {
    private static final Duration SOON = Duration.ofSeconds(1);

    private final KubernetesClient client;
    private final OperatorConfig operator;
    private final ProbeConfig config;
    private final ProbeScope scope;
    private final Fleet fleet;
    private final Census census;
    private final PoolMetrics metrics;
    private final Probes probes;
    private final ProbeSlots slots;
    private final Wakeups wakeups;
    private final NodeWrites writes;

    HugePageNodeReconciler(
            KubernetesClient client,
            OperatorConfig operator,
            ProbeConfig config,
            Fleet fleet,
            Census census,
            PoolMetrics metrics,
            Probes probes,
            ProbeSlots slots,
            Wakeups wakeups,
            NodeWrites writes) {
        this.client = client;
        this.operator = operator;
        this.config = config;
        this.scope = ProbeScope.of(config.enabled(), config.nodeSelector().orElse(""));
        this.fleet = fleet;
        this.census = census;
        this.metrics = metrics;
        this.probes = probes;
        this.slots = slots;
        this.wakeups = wakeups;
        this.writes = writes;
    }

    @Override
    public UpdateControl<HugePageNode> reconcile(HugePageNode resource, Context<HugePageNode> context) {
        String name = resource.getMetadata().getName();
        Node node = fleet.node(name).orElse(null);
        if (node == null || !resource.hasOwnerReferenceFor(node.getMetadata().getUid())) {
            // Of a node that is gone or was replaced, or not made by us. A present node gets a new one.
            probes.forget(name);
            writes.delete(resource);
            return UpdateControl.noUpdate();
        }
        Instant now = Instant.now();
        NodeFacts facts = NodeReader.facts(node, config.poolLabel());
        Optional<ProbeScope.Exemption> exemption =
                scope.exemption(facts.linux(), node.getMetadata().getLabels());

        Probes.Progress progress =
                probes.advance(resource, facts, exemption.isEmpty(), context.getSecondaryResources(Pod.class), now);
        NodeReport report = NodeReport.of(
                facts, fleet.requestedPages(name), progress.record().history(), count(name, facts));
        publish(name, report);

        // Status goes first: its write fails on a stale cache, from which labels must not be drawn either.
        if (!writes.status(resource, NodeStatus.render(report, exemption, progress.record(), resource.getStatus()))) {
            return UpdateControl.<HugePageNode>noUpdate().rescheduleAfter(SOON);
        }
        writes.labels(node, report.labels());
        return UpdateControl.<HugePageNode>noUpdate()
                .rescheduleAfter(progress.next().plusMillis(50));
    }

    @Override
    public List<EventSource<?, HugePageNode>> prepareEventSources(EventSourceContext<HugePageNode> context) {
        InformerEventSourceConfiguration<Pod> pods = InformerEventSourceConfiguration.from(
                        Pod.class, HugePageNode.class)
                .withNamespaces(operator.namespace())
                .withLabelSelector(ProbePod.LABEL)
                .withSecondaryToPrimaryMapper(pod -> pod.getSpec().getNodeName() == null
                        ? Set.of()
                        : Set.of(new ResourceID(pod.getSpec().getNodeName())))
                .build();
        return List.of(
                new InformerEventSource<>(pods, context),
                new NodeEvents(client, context.getPrimaryCache(), fleet, wakeups, slots, this::account));
    }

    /** Follows a node that came, changed or went, which no pass may be there to see. */
    private void account(String name) {
        fleet.node(name).ifPresentOrElse(node -> count(name, NodeReader.facts(node, config.poolLabel())), () -> {
            census.record(name, null);
            metrics.forget(name);
            probes.forget(name);
        });
    }

    private void publish(String name, NodeReport report) {
        metrics.count(name, report.node().pool(), report.pools());
        // It may have gone, and been accounted for, since this pass began.
        if (fleet.node(name).isEmpty()) {
            metrics.forget(name);
        }
    }

    private PoolNorm count(String name, NodeFacts node) {
        boolean managed = fleet.node(name)
                .filter(found ->
                        !NodeLabels.pooledSizes(found.getMetadata().getLabels()).isEmpty())
                .isPresent();
        PoolNorm norm = census.record(
                name,
                node.pooled()
                        ? new Census.Member(
                                node.pool(), managed ? PoolNorm.Shape.withoutPages(node) : PoolNorm.Shape.of(node))
                        : null);
        return managed ? norm.withoutPages() : norm;
    }
}
