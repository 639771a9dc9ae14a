package io.hugepg.core.observed;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Site;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunMode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Everything that one reconcile has observed of one cluster.
 *
 * @param instances every instance that has a claim, a StatefulSet or a pod
 * @param sizingJobs the sizing Jobs that exist, by the key of their request
 */
public record Snapshot(
        String name,
        String uid,
        ParsedSpec intent,
        RunMode mode,
        DeletionPolicy deletionPolicy,
        ActionAnnotations requests,
        Optional<Ledger> ledger,
        List<Instance> instances,
        PatroniView patroni,
        Map<String, SizingOutcome> sizingJobs,
        Site site,
        ReferencedObjects references,
        Instant now,
        PoolerView pooler) {

    /** A digest of the value of one of {@link ActionAnnotations#OF_OPERATIONS}; empty if it has none, or a spent one. */
    public String token(String annotation) {
        String token = references.token(annotation);
        return ledger.filter(known -> known.changes().hasSpent(token)).isPresent() ? "" : token;
    }

    public Instance instance(String instanceName) {
        for (Instance instance : instances) {
            if (instance.name().equals(instanceName)) {
                return instance;
            }
        }
        return Instance.absent(instanceName);
    }

    /**
     * The instance that holds Patroni's lock. It may be starting, demoted or dead, so see {@link #primary} for writes.
     */
    public Optional<String> leader() {
        return patroni.leader();
    }

    public boolean isLeader(String instanceName) {
        return leader().equals(Optional.of(instanceName));
    }

    /** The leader, if its server has just said that it takes writes or {@link #follows}. */
    public Optional<String> primary() {
        return primaryRole().flatMap(role -> patroni.leader());
    }

    public Optional<ServerState.Primary> primaryRole() {
        return patroni.leader()
                .flatMap(leader -> instance(leader).running())
                .map(ServerState.Running::role)
                .filter(ServerState.Primary.class::isInstance)
                .map(ServerState.Primary.class::cast);
    }

    /** Whether it takes writes or streams from the primary, on the pages that its pod was given. */
    public boolean healthy(String instanceName) {
        return instance(instanceName).placed().stream()
                .anyMatch(pod -> pod.ready()
                        && pod.server() instanceof ServerState.Running server
                        && pod.shape().expects(server.pageSize(), server.hugePages())
                        && (isPrimary(instanceName) || streams(instanceName)));
    }

    public boolean isPrimary(String instanceName) {
        return primary().equals(Optional.of(instanceName));
    }

    private boolean streams(String instanceName) {
        return primaryRole().stream().anyMatch(primary -> primary.streaming().contains(instanceName))
                && !forked(instanceName);
    }

    /**
     * Whether it is a replica with the primary's timeline number but a different history. It can never follow, and
     * Patroni and pg_rewind cannot detect that because they compare only the number.
     */
    public boolean forked(String instanceName) {
        // Only replicas are compared: between two primaries the leader lock decides, and our copy of it may be stale.
        Optional<ServerState.Timeline> own = instance(instanceName)
                .running()
                .filter(server -> server.role() instanceof ServerState.Replica)
                .flatMap(ServerState.Running::timeline);
        return primary()
                .flatMap(leader -> instance(leader).running())
                .flatMap(ServerState.Running::timeline)
                .flatMap(leading -> own.filter(leading::twinOf))
                .isPresent();
    }

    /** Whether both Postgres and Patroni count it as a synchronous replica. */
    public boolean synchronous(String instanceName) {
        return patroni.voters().contains(instanceName)
                && primaryRole().stream()
                        .anyMatch(primary -> primary.synchronous().contains(instanceName));
    }

    /** The first few monitoring queries that fail on any instance, each with its cause. */
    public List<String> failedQueries() {
        return instances.stream()
                .flatMap(instance -> instance.report().failedQueries().stream())
                .distinct()
                .limit(5)
                .toList();
    }

    /** What the leader says of an import. */
    public Optional<ImportReport> importReport() {
        return leader().flatMap(leader -> instance(leader).report().importing());
    }

    public boolean anyClaim() {
        return instances.stream().anyMatch(instance -> instance.claim().isPresent());
    }

    /** The slots that users have made on the primary. */
    public List<ReplicationSlot> userSlots() {
        return primary().stream()
                .flatMap(leader -> instance(leader).slots().stream())
                .filter(slot -> slot.belongsToUser(name))
                .toList();
    }

    /** The slots that would be lost, or that were dropped and would reappear, if this replica took over now. */
    public List<String> slotsOutOfStep(String replica) {
        List<ReplicationSlot> copies = instance(replica).slots();
        List<ReplicationSlot> slots = userSlots();
        Stream<ReplicationSlot> missing = slots.stream()
                .filter(slot -> !slot.lost() && !slot.passing())
                .filter(slot -> instance(replica).report().slotsNeedRestart()
                        || copies.stream()
                                .noneMatch(copy -> copy.name().equals(slot.name())
                                        && !copy.lost()
                                        && copy.failover() == slot.logical()));
        Stream<ReplicationSlot> dropped = copies.stream()
                .filter(copy -> copy.failover()
                        && slots.stream().noneMatch(slot -> slot.name().equals(copy.name())));
        return Stream.concat(missing, dropped).map(ReplicationSlot::name).toList();
    }

    /** Whether a HugePagePool is about to restart the kubelet of one of its instances. */
    public boolean onResizingNode() {
        return instances.stream()
                .flatMap(instance -> nodeOf(instance.name()).stream())
                .anyMatch(NodeView::resizing);
    }

    public Optional<NodeView> nodeOf(String instanceName) {
        return instance(instanceName).pod().flatMap(Instance.Pod::node).flatMap(site::node);
    }

    /**
     * The newest ledger mirror on the claims. They differ if the operator died while writing them, or a claim is being
     * deleted.
     */
    public Optional<LedgerMirror> mirror() {
        return instances.stream()
                .flatMap(instance -> instance.claim().flatMap(Instance.Claim::mirror).stream())
                .max(Comparator.comparingLong(mirror -> mirror.operations().revision()));
    }

    /** Whether the primary is the leader of a standby. */
    public boolean follows() {
        return primaryRole().filter(ServerState.Primary::follows).isPresent();
    }

    /** What the leader says of its source. */
    public Optional<StandbyReport> standbyReport() {
        return leader().flatMap(leader -> instance(leader).report().standby());
    }

    /** Whether there is a primary, or the leader is ready but too busy to answer. */
    public boolean led() {
        return primary().isPresent()
                || patroni.leader()
                        .flatMap(leader -> instance(leader).placed())
                        .filter(pod ->
                                pod.ready() && pod.server() instanceof ServerState.Unreachable slow && slow.busy())
                        .isPresent();
    }
}
