package io.hugepg.core.cluster;

import io.hugepg.core.placement.Site;
import io.hugepg.core.sizing.SizingOutcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that one pass knows of one cluster.
 *
 * @param instances every instance that has a claim, a StatefulSet or a pod
 * @param sizingJobs the sizing Jobs that exist, by the key of their request
 */
public record Snapshot(
        String name,
        String uid,
        Intent intent,
        Mode mode,
        Requests requests,
        Optional<Ledger> ledger,
        List<Instance> instances,
        Patroni patroni,
        Map<String, SizingOutcome> sizingJobs,
        Site site,
        References references,
        Instant now) {

    /** Whether the spec asks for a pause. It holds even while the rest of the spec is refused. */
    public enum Mode {
        RUNNING,
        HIBERNATING,
        SUSPENDED
    }

    public Instance instance(String instanceName) {
        for (Instance instance : instances) {
            if (instance.name().equals(instanceName)) {
                return instance;
            }
        }
        return Instance.absent(instanceName);
    }

    /** The instance that holds the leader lock and takes writes. */
    public Optional<String> primary() {
        return primaryRole().flatMap(role -> patroni.leader());
    }

    public Optional<Server.Primary> primaryRole() {
        return patroni.leader()
                .flatMap(leader -> instance(leader).running())
                .map(Server.Running::role)
                .filter(Server.Primary.class::isInstance)
                .map(Server.Primary.class::cast);
    }

    /** Whether it takes writes or streams from the primary, on the pages that its pod was given. */
    public boolean healthy(String instanceName) {
        return instance(instanceName).placed().stream()
                .anyMatch(pod -> pod.ready()
                        && pod.server() instanceof Server.Running server
                        && pod.shape().expects(server.pageSize(), server.hugePages())
                        && (leads(instanceName) || streams(instanceName)));
    }

    public boolean leads(String instanceName) {
        return primary().equals(Optional.of(instanceName));
    }

    private boolean streams(String instanceName) {
        return primaryRole().stream().anyMatch(primary -> primary.streaming().contains(instanceName))
                && !forked(instanceName);
    }

    /**
     * Whether it is a replica whose timeline has the number of the primary's, but another history. It can never follow, and Patroni and
     * pg_rewind, which go by the number, cannot tell.
     */
    public boolean forked(String instanceName) {
        // Of two that take writes, only the leader lock says which is right, and our copy of that may be stale.
        Optional<Server.Timeline> own = instance(instanceName)
                .running()
                .filter(server -> server.role() instanceof Server.Replica)
                .flatMap(Server.Running::timeline);
        return primary()
                .flatMap(leader -> instance(leader).running())
                .flatMap(Server.Running::timeline)
                .flatMap(leading -> own.filter(leading::twinOf))
                .isPresent();
    }

    /** Whether both Postgres and Patroni count it as a synchronous replica. */
    public boolean synchronous(String instanceName) {
        return patroni.voters().contains(instanceName)
                && primaryRole().stream()
                        .anyMatch(primary -> primary.synchronous().contains(instanceName));
    }

    public boolean anyClaim() {
        return instances.stream().anyMatch(instance -> instance.claim().isPresent());
    }
}
