package io.hugepg.core.observed;

import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.spec.ClusterSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One instance, as observed.
 *
 * @param template what its StatefulSet would make a pod from now
 */
public record Instance(
        String name, Optional<Claim> claim, Optional<PodShape> template, Optional<Pod> pod, Optional<Claim> walClaim) {
    /** An instance whose WAL is on its data volume. */
    public Instance(String name, Optional<Claim> claim, Optional<PodShape> template, Optional<Pod> pod) {
        this(name, claim, template, pod, Optional.empty());
    }

    public static String walClaimOf(String instance) {
        return instance + "-wal";
    }

    public Stream<Claim> claims() {
        return Stream.concat(claim.stream(), walClaim.stream());
    }

    public static Instance absent(String name) {
        return new Instance(name, Optional.empty(), Optional.empty(), Optional.empty());
    }

    public static String podOf(String instance) {
        return instance + "-0";
    }

    /** The instance's volume claim. {@code reach} selects the nodes that can mount it. */
    public record Claim(
            String uid,
            ClusterSpec.Storage requested,
            Bytes capacity,
            Volume volume,
            boolean deleting,
            NodeSelector reach,
            Optional<LedgerMirror> mirror) {
        public boolean bound() {
            return volume != Volume.NONE;
        }
    }

    /** The state of the PersistentVolume behind a claim. */
    public enum Volume {
        NONE,
        PRESENT,
        DELETED
    }

    /**
     * The instance's pod.
     *
     * @param unschedulable the scheduler's message, if it found no node
     */
    public record Pod(
            String uid,
            PodShape shape,
            Duration age,
            Optional<String> node,
            Optional<String> unschedulable,
            boolean deleting,
            boolean ready,
            ServerState server,
            PodReport report) {}

    /** Its pod, if that has a node and is not being deleted. */
    public Optional<Pod> placed() {
        return pod.filter(pod -> pod.node().isPresent() && !pod.deleting());
    }

    public PodReport report() {
        return pod.map(Pod::report).orElse(PodReport.NOTHING);
    }

    public List<ReplicationSlot> slots() {
        return running().map(ServerState.Running::slots).orElse(List.of());
    }

    /** See {@link PodReport#warmth()}. Empty unless it is a running replica. */
    public Optional<Integer> warmth() {
        return running()
                .filter(server -> !(server.role() instanceof ServerState.Primary))
                .flatMap(any -> pod)
                .flatMap(found -> found.report().warmth());
    }

    public Optional<ServerState.Running> running() {
        return placed().map(Pod::server)
                .filter(ServerState.Running.class::isInstance)
                .map(ServerState.Running.class::cast);
    }

    /** Whether it has a volume, and Patroni has not found that empty. */
    public boolean mayHoldData() {
        return claim.filter(Claim::bound).isPresent()
                && placed().filter(pod -> pod.server().isAt(ServerState.Stage.EMPTY))
                        .isEmpty();
    }
}
