package io.hugepg.core.health;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Checks whether the instances match the ledger, and if not, picks the most useful reason. */
final class Readiness {
    /** A StatefulSet makes its pod at once, unless the API server refuses it. */
    private static final String NO_POD = " has no pod. If that lasts, kubectl describe statefulset says why.";

    private static final String REBUILT =
            " It is rebuilt by itself while another instance is a healthy primary, after a pause if it was lately.";

    /** Less than this cannot hold another WAL segment. */
    private static final Bytes LEAST_FREE = Bytes.mebi(16);

    /** Three times the lock's TTL, to allow for clock skew. */
    private static final Duration LOCK_PATIENCE = Duration.ofMinutes(1);

    private Readiness() {}

    static Progress of(Snapshot seen, Ledger ledger) {
        PatroniConfig config = Objects.requireNonNull(ledger.config());
        if (volumesLost(seen, ledger)) {
            return new Progress.Blocked(
                    Reason.VolumesLost,
                    "Every claim that held this database is gone. Restore them; or, to start empty, delete the cluster and any claim left, and apply it again.");
        }
        Set<String> names = ledger.members().keySet();
        return first(names, name -> trouble(seen, name))
                .or(() -> first(names, name -> ledger.member(name).stopped() ? Optional.empty() : absence(seen, name)))
                .or(() -> primary(seen))
                .or(() -> {
                    String mark = config.mark();
                    return first(names, name -> lag(seen, config, mark, name));
                })
                .orElse(new Progress.Settled());
    }

    /** Describes any outage, so that the message about a pending change does not hide it. */
    static Optional<String> outage(Snapshot seen, Ledger ledger) {
        return first(ledger.members().keySet(), name -> trouble(seen, name))
                .map(progress -> ((Progress.Unsettled) progress).message())
                .or(() -> ledger.database().systemId() != null && !seen.led()
                        ? Optional.of(
                                StandbyHealth.follows(ledger)
                                        ? "No instance is seen to lead."
                                        : "No instance is seen to take writes.")
                        : Optional.empty());
    }

    /**
     * Whether all the data is gone. A claim that never served may still hold it, as just after a restore, until its pod
     * reports that it is empty.
     */
    static boolean volumesLost(Snapshot seen, Ledger ledger) {
        return ledger.database().systemId() != null
                && ledger.members().keySet().stream()
                        .allMatch(name -> ledger.member(name).proven() == null
                                && !seen.instance(name).mayHoldData())
                && ledger.members().keySet().stream()
                        .anyMatch(name -> seen.instance(name).claim().isEmpty());
    }

    static String summary(Snapshot seen, Ledger ledger) {
        int replicas = ledger.members().size() - 1;
        String primary =
                seen.primary().orElse("The primary") + (seen.follows() ? " leads this standby" : " takes writes");
        return replicas == 0
                ? primary + "."
                : primary + ", and " + replicas + (replicas == 1 ? " replica streams." : " replicas stream.");
    }

    private static Optional<Progress> first(Set<String> names, Function<String, Optional<Progress>> check) {
        return names.stream().flatMap(name -> check.apply(name).stream()).findFirst();
    }

    private static Optional<Progress> trouble(Snapshot seen, String name) {
        return seen.instance(name).placed().flatMap(pod -> {
            String where = name + " on " + pod.node().orElseThrow();
            if (pod.server() instanceof ServerState.Failing failing) {
                return Optional.of(failure(where, pod, failing));
            }
            if (pod.server() instanceof ServerState.Running server
                    && server.free().filter(LEAST_FREE::exceeds).isPresent()) {
                return Optional.of(volumeFull(where));
            }
            if (pod.server() instanceof ServerState.Running server
                    && !pod.shape().expects(server.pageSize(), server.hugePages())) {
                return Optional.of(new Progress.Blocked(
                        Reason.WrongPageSize,
                        where + " runs on " + server.pageSize() + " pages, which its pod was not given. Remove any"
                                + " huge_pages or huge_page_size line from its postgresql.auto.conf."));
            }
            return Optional.empty();
        });
    }

    private static Progress failure(String where, Instance.Pod pod, ServerState.Failing failing) {
        return switch (failing.fault()) {
            case PAGES_UNAVAILABLE ->
                new Progress.Blocked(
                        Reason.PagesUnavailable,
                        where + " cannot map its shared memory: the node does not really have the pages that it"
                                + " advertises. kubectl describe hpn "
                                + pod.node().orElseThrow()
                                + " gives the fix. Postgres says: " + failing.cause());
            case IMAGE_UNAVAILABLE ->
                new Progress.Blocked(
                        Reason.ImageUnavailable,
                        where + " cannot pull its image. Check spec.image and spec.imagePullSecrets. The kubelet says: "
                                + failing.cause());
            case VOLUME_FULL -> volumeFull(where);
            case RESTORE ->
                new Progress.Blocked(
                        Reason.RestoreFailed, where + " could not restore, and will try again. " + failing.cause());
            case RESTORE_REFUSED ->
                new Progress.Stalled(Reason.RestoreRefused, where + " cannot restore. " + failing.cause());
            case DAMAGED, RECOVERY_FAILED ->
                new Progress.Working(
                        Reason.InstanceDamaged, where + " cannot start: " + failing.cause() + "." + REBUILT);
            case OTHER -> new Progress.Blocked(Reason.InstanceFailing, where + " cannot start: " + failing.cause());
        };
    }

    private static Progress volumeFull(String where) {
        return new Progress.Blocked(
                Reason.VolumeFull,
                "The volume of " + where
                        + " is full. Raise spec.storage.size, or spec.walStorage.size if the WAL has its own. If WAL has filled it, see whether archiving"
                        + " fails, and drop any replication slot that nobody reads.");
    }

    private static Optional<Progress> absence(Snapshot seen, String name) {
        Optional<Instance.Pod> found = seen.instance(name).pod();
        if (found.isEmpty()) {
            return working(Reason.Starting, name + NO_POD);
        }
        Instance.Pod pod = found.get();
        if (pod.deleting()) {
            return working(Reason.Starting, name + " is shutting down.");
        }
        if (pod.node().isEmpty()) {
            return working(Reason.Starting, name + " waits for a node and a volume.");
        }
        Optional<Progress> stuck = pod.report()
                .stuck()
                .filter(any -> !seen.healthy(name))
                .flatMap(why -> working(
                        why == PodReport.Stuck.FORKED ? Reason.Forked : Reason.WalLost,
                        name + " cannot follow: " + why.words() + "." + REBUILT));
        if (stuck.isPresent()) {
            return stuck;
        }
        if (!pod.report().copying().isEmpty() && pod.server() instanceof ServerState.Starting) {
            return working(Reason.Starting, name + " is " + pod.report().copying() + ".");
        }
        Optional<Integer> copied =
                seen.primaryRole().map(primary -> primary.copies().get(name));
        if (copied.isPresent()) {
            return working(Reason.Starting, name + " is copying the primary's data: " + copied.get() + "% done.");
        }
        if (pod.server() instanceof ServerState.Unreachable slow && slow.busy()) {
            return working(
                    Reason.Busy,
                    name + " runs, but is too busy to answer the operator (" + slow.cause()
                            + "). Look at its load, its locks and its disk.");
        }
        if (pod.server() instanceof ServerState.Starting starting) {
            return working(Reason.Starting, name + " is starting: " + starting.activity() + ".");
        }
        if (pod.server().refusesConnections()) {
            return working(
                    Reason.Starting,
                    name
                            + " refuses connections, as it does just after a crash, until Patroni starts it again. If that lasts, see kubectl logs "
                            + Instance.podOf(name) + ", and check that no NetworkPolicy rejects the operator.");
        }
        if (pod.server() instanceof ServerState.Unreachable unreachable) {
            return working(
                    Reason.Unreachable,
                    name + " does not answer the operator (" + unreachable.cause() + "). Check its node, and that no"
                            + " NetworkPolicy keeps the operator from ports 5432 and 8008.");
        }
        return Optional.empty();
    }

    private static Optional<Progress> primary(Snapshot seen) {
        Optional<ServerState.Primary> primary = seen.primaryRole();
        if (primary.isEmpty()) {
            return working(Reason.NoPrimary, "No instance takes writes; Patroni is choosing one.");
        }
        if (seen.patroni()
                .renewed()
                .filter(time -> time.plus(LOCK_PATIENCE).isBefore(seen.now()))
                .isPresent()) {
            return Optional.of(
                    new Progress.Blocked(
                            Reason.LockNotRenewed,
                            seen.primary().orElseThrow()
                                    + " takes writes but has not renewed its leader lock for over a minute, so"
                                    + " there would be no failover. Check that its pod can reach the API server, and that its node's clock is right."));
        }
        return primary.get().accessInPlace()
                ? Optional.empty()
                : working(Reason.Configuring, "Setting up roles and databases.");
    }

    private static Optional<Progress> lag(Snapshot seen, PatroniConfig config, String mark, String name) {
        if (!seen.healthy(name) && behindThePrimarysWal(seen, name)) {
            return working(
                    Reason.CatchingUp,
                    name
                            + " needs WAL that the primary no longer has. It takes that from the archive, or else is rebuilt.");
        }
        if (!seen.healthy(name)) {
            return working(
                    Reason.Starting, name + (seen.isPrimary(name) ? " is not ready yet." : " is not streaming yet."));
        }
        ServerState.Running server = seen.instance(name).running().orElseThrow();
        if (!server.mark().equals(mark) || !server.clusterWide().equals(config.clusterWide())) {
            return working(Reason.Configuring, name + " has not loaded the settings yet.");
        }
        boolean synchronous = config.synchronous();
        if (!seen.isPrimary(name) && seen.synchronous(name) != synchronous) {
            return working(Reason.Configuring, name + " is not " + (synchronous ? "" : "a") + "synchronous yet.");
        }
        return Optional.empty();
    }

    private static Optional<Progress> working(Reason reason, String message) {
        return Optional.of(new Progress.Working(reason, message));
    }

    private static boolean behindThePrimarysWal(Snapshot seen, String name) {
        long oldest = seen.primaryRole().map(primary -> primary.wal().oldest()).orElse(0L);
        return seen.instance(name).running().stream()
                .anyMatch(
                        server -> server.role() instanceof ServerState.Replica replica && replica.received() < oldest);
    }
}
