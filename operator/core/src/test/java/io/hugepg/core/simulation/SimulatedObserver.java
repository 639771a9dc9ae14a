package io.hugepg.core.simulation;

import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.ImportReport;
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
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.Site;
import io.hugepg.core.plan.FakePostgres;
import io.hugepg.core.sizing.SizingOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Shows the planner what the controller would see of a world. */
final class SimulatedObserver {
    private static final String NAMESPACE = "ns";

    private static final ReplicationSlot USERS_SLOT =
            new ReplicationSlot("feed", false, false, false, false, 0, Optional.empty());

    private final World world;
    private final Patronis patronis;

    SimulatedObserver(World world) {
        this.world = world;
        this.patronis = world.patronis;
    }

    Snapshot snapshot(Optional<Ledger> ledger, Map<String, SizingOutcome> jobs, Set<String> warm) {
        Set<String> voters = names(slot -> slot.pod.synchronous);
        List<Instance> instances = new ArrayList<>();
        for (Slot slot : world.kubernetes.slots.values()) {
            instances.add(new Instance(
                    slot.name,
                    Optional.ofNullable(slot.claim).map(SimulatedObserver::claim),
                    Optional.ofNullable(slot.set)
                            .filter(set -> set.template.equals(set.observed))
                            .map(set -> set.template),
                    Optional.ofNullable(slot.pod).map(pod -> pod(slot, voters))));
        }
        instances.removeIf(instance -> instance.equals(Instance.absent(instance.name())));
        return new Snapshot(
                Kubernetes.CLUSTER,
                "uid",
                world.intent,
                world.mode,
                world.deletionPolicy,
                world.requests,
                ledger,
                instances,
                new PatroniView(
                        patronis.initialized ? Optional.of(patronis.systemId) : Optional.empty(),
                        Optional.ofNullable(patronis.leader).map(slot -> slot.name),
                        Optional.of(Instant.ofEpochSecond(world.trace.now - patronis.secondsSinceRenewal)),
                        voters,
                        patronis.busy(),
                        warm,
                        new PatroniView.Records(true, true, Optional.ofNullable(patronis.successor), false)),
                Map.copyOf(jobs),
                site(),
                new ReferencedObjects(
                        true,
                        Optional.of(Instant.ofEpochSecond(world.kubernetes.accountCreated)),
                        List.of(),
                        false,
                        Map.of(),
                        Map.copyOf(world.annotations),
                        Set.of(),
                        world.operator.surveys,
                        Map.copyOf(world.operator.rehearsals)),
                Instant.ofEpochSecond(world.trace.now),
                new PoolerView(
                        world.operator.pooler.deployment(), world.operator.pooler.pods(), world.operator.heldUp));
    }

    private static Instance.Claim claim(Slot.Claim claim) {
        return new Instance.Claim(
                claim.uid,
                claim.requested,
                claim.capacity,
                claim.bound ? Instance.Volume.PRESENT : Instance.Volume.NONE,
                claim.deleting,
                claim.node == null ? NodeSelector.ANY : NodeSelector.named(claim.node),
                Optional.ofNullable(claim.mirror));
    }

    private Instance.Pod pod(Slot slot, Set<String> voters) {
        Slot.Pod pod = slot.pod;
        return new Instance.Pod(
                pod.uid,
                pod.shape,
                Duration.ofSeconds(world.trace.now - pod.created),
                Optional.ofNullable(pod.node),
                pod.unschedulable ? Optional.of("no node is available") : Optional.empty(),
                pod.deleting,
                slot.runs(),
                server(slot, voters),
                new PodReport(
                        true,
                        Optional.empty(),
                        Optional.empty(),
                        false,
                        "",
                        pod.restored ? "Restored a backup." : "",
                        Map.of(),
                        List.of(),
                        false,
                        Optional.empty(),
                        false,
                        importReport(slot),
                        pod.upgrade,
                        "",
                        world.source.report(slot)));
    }

    private Optional<ImportReport> importReport(Slot slot) {
        return Optional.ofNullable(slot.data())
                .filter(any -> slot.runs() && patronis.leads(slot) && patronis.importOrder != null)
                .map(data -> new ImportReport(data.imported, "", "", "", null, null));
    }

    private ServerState server(Slot slot, Set<String> voters) {
        Slot.Pod pod = slot.pod;
        if (!slot.runs()) {
            return slot.placed() && pod.failure != null
                    ? pod.failure
                    : new ServerState.Starting("starting", stage(slot));
        }
        PageSize size = Patronis.pageSize(pod.shape);
        return new ServerState.Running(
                patronis.leads(slot) ? primary(voters) : new ServerState.Replica(pod.paused, 1, slot.data().received),
                size,
                !size.equals(PageSize.KI_4),
                FakePostgres.major(pod.shape.image()),
                pod.running,
                pod.loaded.mark(),
                Optional.of(slot.claim.capacity.minus(slot.claim.used)),
                Optional.empty(),
                slot.data().hasSlot ? List.of(USERS_SLOT) : List.of(),
                true);
    }

    private static ServerState.Stage stage(Slot slot) {
        if (!slot.placed() || slot.pod.loaded == null || slot.pod.upgrading) {
            return ServerState.Stage.NO_CONTAINER;
        }
        if (slot.pod.restoring > 0) {
            return ServerState.Stage.RESTORING;
        }
        return slot.data() == null ? ServerState.Stage.EMPTY : ServerState.Stage.WORKING;
    }

    private ServerState.Primary primary(Set<String> voters) {
        Map<String, Long> replayed = new HashMap<>();
        Set<String> streaming = names(slot -> slot.pod.streaming);
        streaming.stream()
                .map(world.kubernetes::slot)
                .forEach(slot -> replayed.put(
                        slot.name,
                        slot.data().replayed - Bytes.gibi(slot.pod.lagging).value()));
        return new ServerState.Primary(
                streaming,
                voters,
                patronis.accessInPlace,
                new ServerState.Wal(Integer.toString(patronis.term), 0, patronis.walEnd, replayed),
                Map.of(),
                patronis.leader.pod.loaded.shared().following() != null);
    }

    private Set<String> names(Predicate<Slot> test) {
        Set<String> names = new HashSet<>();
        for (Slot slot : world.kubernetes.slots.values()) {
            if (slot.runs() && test.test(slot)) {
                names.add(slot.name);
            }
        }
        return names;
    }

    private Site site() {
        List<NodeView> views = new ArrayList<>();
        for (Node node : world.kubernetes.nodes.values()) {
            List<PodView> pods = pods(node.name);
            if (!node.rivals.isEmpty()) {
                pods.add(view("other", "rival", node.name, Map.of(), new Footprint(node.rivals, Map.of()), false));
            }
            views.add(new NodeView(node.name, node.labels, List.of(), node.cordoned, true, node.allocatable, pods));
        }
        return Site.of(NAMESPACE, views, pods(""), List.of(), List.of());
    }

    private List<PodView> pods(String node) {
        List<PodView> pods = new ArrayList<>();
        for (Slot slot : world.kubernetes.slots.values()) {
            if (slot.pod != null && node.equals(Objects.requireNonNullElse(slot.pod.node, ""))) {
                pods.add(view(
                        NAMESPACE,
                        Instance.podOf(slot.name),
                        node,
                        InstanceLabels.ofInstance(Kubernetes.CLUSTER, slot.name),
                        slot.pod.shape.footprint(),
                        slot.pod.deleting));
            }
        }
        return pods;
    }

    private static PodView view(
            String namespace, String name, String node, Map<String, String> labels, Footprint size, boolean leaving) {
        return new PodView(namespace, name, name, node, labels, size, List.of(), Quota.Scope.PLAIN, leaving);
    }
}
