package io.hugepg.core.plan;

import io.hugepg.core.health.ClusterConditions;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.observed.ReferencedObjects;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Site;
import io.hugepg.core.placement.SiteBuilder;
import io.hugepg.core.placement.Taint;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.StatusCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cluster whose pods a test places by hand, and single passes over it. */
abstract class PlacedByHand {
    static final ServerState.Replica REPLICA = new ServerState.Replica(false, 1, 0);

    final Specs spec = new Specs();
    final Map<String, Instance> instances = new TreeMap<>();
    final Map<String, SizingOutcome> jobs = new HashMap<>();
    final Map<String, ServerState.Timeline> timelines = new HashMap<>();
    final Map<String, List<ReplicationSlot>> slots = new HashMap<>();
    Optional<Ledger> ledger = Optional.empty();
    PatroniView patroni = PatroniView.UNKNOWN;
    Site site =
            SiteBuilder.site("ns").node("a").pages(PageSize.MI_2, 200).node("b").build();
    String uid = "first";
    boolean suspended;
    ReferencedObjects references = ReferencedObjects.SOUND;
    ActionAnnotations requests = ActionAnnotations.NONE;
    Instant now = Instant.EPOCH;
    PoolerView pooler = PoolerView.NONE;

    Snapshot snapshot() {
        return new Snapshot(
                "db",
                uid,
                spec.intent(),
                suspended ? RunMode.SUSPENDED : RunMode.RUNNING,
                DeletionPolicy.RETAIN,
                requests,
                ledger,
                List.copyOf(instances.values()),
                patroni,
                Map.copyOf(jobs),
                site,
                references,
                now,
                pooler);
    }

    Plan pass() {
        Plan plan = Planner.plan(snapshot());
        ledger = Optional.of(plan.ledger());
        for (Step step : plan.steps()) {
            if (step instanceof Step.RunJob run) {
                SizingRequest request = ((HelperJob.SizeSegment) run.job()).request();
                jobs.put(request.key(), FakePostgres.size(request));
            } else if (step instanceof Step.DeleteJob delete) {
                jobs.keySet().removeIf(key -> HelperJob.SizeSegment.nameOf(key).equals(delete.name()));
            }
        }
        return plan;
    }

    Plan sized() {
        pass();
        return pass();
    }

    /** Starts db-1 as the primary on node a. */
    Plan run() {
        lead(Set.of(), 0);
        return pass();
    }

    /** Has db-1 lead, with these replicas synchronous and that far behind. */
    void lead(Set<String> replicas, long lag) {
        start(
                "db-1",
                new ServerState.Primary(
                        replicas, replicas, true, new ServerState.Wal("1", 0, lag, Map.of()), Map.of(), false));
        patroni = new PatroniView(
                Optional.of("42"),
                Optional.of("db-1"),
                Optional.of(now),
                replicas,
                false,
                Set.of(),
                PatroniView.Records.WHOLE);
    }

    /** Two instances that are well. */
    void runTwo() {
        spec.instances = 2;
        site = SiteBuilder.site("ns")
                .node("a")
                .pages(PageSize.MI_2, 2000)
                .node("b")
                .pages(PageSize.MI_2, 2000)
                .build();
        sized();
        run();
        start("db-2", "b", REPLICA);
        lead(Set.of("db-2"), 0);
        pass();
    }

    void start(String name, ServerState.Role role) {
        start(name, "a", role);
    }

    void start(String name, String node, ServerState.Role role) {
        PodShape shape = ledger.orElseThrow().member(name).shape();
        PatroniConfig config = ledger.orElseThrow().config();
        ServerState server = new ServerState.Running(
                role,
                shape.pages().size(),
                true,
                17,
                config.clusterWide(),
                config.mark(),
                Optional.empty(),
                Optional.ofNullable(timelines.get(name)),
                slots.getOrDefault(name, List.of()),
                false);
        var claim = new Instance.Claim(
                "claim",
                spec.storage,
                spec.storage.size(),
                Instance.Volume.PRESENT,
                false,
                NodeSelector.named(node),
                Optional.of(LedgerMirror.of(ledger.orElseThrow())));
        var pod = new Instance.Pod(
                "pod",
                shape,
                Duration.ZERO,
                Optional.of(node),
                Optional.empty(),
                false,
                true,
                server,
                PodReport.NOTHING);
        instances.put(name, new Instance(name, Optional.of(claim), Optional.of(shape), Optional.of(pod)));
    }

    void replace(String name, ServerState server, PodReport report) {
        Instance instance = instances.get(name);
        Instance.Pod pod = instance.pod().orElseThrow();
        var next = new Instance.Pod(
                pod.uid(),
                pod.shape(),
                pod.age(),
                pod.node(),
                Optional.empty(),
                false,
                server instanceof ServerState.Running,
                server,
                report);
        instances.put(name, new Instance(name, instance.claim(), instance.template(), Optional.of(next)));
    }

    void report(String name, PodReport report) {
        replace(name, instances.get(name).pod().orElseThrow().server(), report);
    }

    void changeNode(String name, boolean ready, Map<String, String> labels, Taint... taints) {
        List<NodeView> nodes = site.nodes().stream()
                .map(node -> node.name().equals(name)
                        ? new NodeView(
                                name,
                                Stream.of(node.labels(), labels)
                                        .flatMap(map -> map.entrySet().stream())
                                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                                List.of(taints),
                                false,
                                ready,
                                node.allocatable(),
                                node.pods())
                        : node)
                .toList();
        site = Site.of("ns", nodes, List.of(), List.of(), List.of());
    }

    StatusCondition condition(String type) {
        Plan plan = pass();
        return ClusterConditions.assess(snapshot(), plan, plan.progress()).findings().stream()
                .filter(finding -> finding.type().equals(type))
                .findFirst()
                .orElseThrow();
    }
}
