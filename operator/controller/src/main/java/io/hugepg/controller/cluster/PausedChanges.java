package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.pooler.PoolerPause;
import io.hugepg.controller.postgres.MaintenanceSql;
import io.hugepg.controller.postgres.Sessions;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.plan.disruption.Pauses;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.core.pooler.PoolerSpec;
import io.hugepg.core.status.Occurrence;
import io.hugepg.kube.Names;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jboss.logging.Logger;

/**
 * Takes a primary away while the pooler holds its clients. Attempts that were given up are remembered only here, so a
 * new operator starts its patience afresh.
 */
@Singleton
final class PausedChanges {
    /** A deleted pod first takes a checkpoint, and only then ends its sessions. */
    private static final Duration TO_STOP = Duration.ofSeconds(60);

    private static final Duration TO_CHECKPOINT = Duration.ofMinutes(30);
    private static final Logger LOG = Logger.getLogger(PausedChanges.class);

    private final Events events;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** By the cluster's UID. */
    private final Map<String, PoolerView.HeldUp> heldUp = new ConcurrentHashMap<>();

    /** When each cluster's change was last put off, if a long checkpoint has already sent it back to the planner. */
    private final Map<String, Instant> replanned = new ConcurrentHashMap<>();

    /** What is done to the primary. */
    interface Change {
        void make() throws IOException;
    }

    PausedChanges(Events events) {
        this.events = events;
    }

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }

    Optional<PoolerView.HeldUp> heldUp(Names names) {
        heldUp.values().removeIf(known -> known.last().plus(Pause.FORGOTTEN).isBefore(Instant.now()));
        return Optional.ofNullable(heldUp.get(names.uid()));
    }

    /** Returns false if the change was put off, and must be planned again. {@code successor} is an address, or empty. */
    boolean make(ReconcileContext pass, Pause pause, Endpoint primary, String successor, Change change)
            throws IOException, InterruptedException {
        if (pause == Pause.NONE) {
            change.make();
            return true;
        }
        String cluster = pass.names().uid();
        Instant began = Instant.now();
        Optional<PoolerView.HeldUp> earlier = heldUp(pass.names());
        replanned.values().removeIf(began.minus(Pause.FORGOTTEN)::isAfter);
        boolean again = replanned.containsKey(cluster);
        List<PoolerView.OpenTransaction> open = prepare(pass, pause, primary);
        boolean stale = !again && Instant.now().isAfter(began.plus(Pause.FRESH));
        if (open.isEmpty() && !stale) {
            try (PoolerPause held = new PoolerPause(pods(pass), successor, threads)) {
                open = held.awaitDrained();
                if (open.isEmpty() || pause == Pause.FORCED) {
                    heldUp.remove(cluster);
                    replanned.remove(cluster);
                    warn(pass, List.copyOf(held.missed()), open);
                    makeWhileHeld(pass, change, held);
                    return true;
                }
            }
        }
        if (again || stale) {
            replanned.put(cluster, Instant.now());
        }
        remember(pass, earlier, open);
        return false;
    }

    /** Patroni gives up on its answer after 20 seconds, and goes on with a switchover whose checkpoint takes longer. */
    private static void makeWhileHeld(ReconcileContext pass, Change change, PoolerPause held)
            throws IOException, InterruptedException {
        try {
            change.make();
        } catch (IOException e) {
            if (!PatroniState.switchingOver(pass.names(), pass.owned().latest(ConfigMap.class))) {
                throw e;
            }
        }
        held.awaitPrimaryGone(TO_STOP);
    }

    private void remember(
            ReconcileContext pass, Optional<PoolerView.HeldUp> earlier, List<PoolerView.OpenTransaction> open) {
        PoolerView.HeldUp.after(earlier, open, Instant.now()).ifPresent(next -> {
            heldUp.put(pass.names().uid(), next);
            if (earlier.isEmpty()) {
                events.normal(pass.resource(), Occurrence.PauseGivenUp, Pauses.explain(next));
            }
        });
    }

    /** Takes a checkpoint, so that the stop finds little to write. Returns the transactions that would likely outlast a pause, before it or after it. */
    private static List<PoolerView.OpenTransaction> prepare(ReconcileContext pass, Pause pause, Endpoint primary) {
        boolean mayWait = pause == Pause.PATIENT
                && pass.ledger()
                        .read()
                        .flatMap(Ledger::pooler)
                        .filter(pooler -> pooler.mode() == PoolerSpec.Mode.Transaction)
                        .isPresent();
        List<String> addresses = pods(pass).values().stream()
                .filter(any -> mayWait)
                .map(Endpoint::address)
                .toList();
        try (Connection session = Sessions.open(primary, Sessions.MAINTENANCE, TO_CHECKPOINT)) {
            List<PoolerView.OpenTransaction> open = MaintenanceSql.longTransactions(session, addresses, Pause.TO_DRAIN);
            if (!open.isEmpty()) {
                return open;
            }
            MaintenanceSql.checkpointUntilShort(session);
            return MaintenanceSql.longTransactions(session, addresses, Pause.TO_DRAIN);
        } catch (SQLException e) {
            LOG.infof("%s: the checkpoint before a pause failed with SQLSTATE %s", pass.names(), e.getSQLState());
            return List.of();
        }
    }

    private static Map<String, Endpoint> pods(ReconcileContext pass) {
        Map<String, Endpoint> pods = new TreeMap<>();
        ReconcileContext.poolersAmong(pass.owned().latest(Pod.class))
                .forEach(pod -> PoolerObserver.endpoint(pass, pod)
                        .ifPresent(endpoint -> pods.put(pod.getMetadata().getName(), endpoint)));
        return pods;
    }

    /** In the background, since clients are waiting. */
    private void warn(ReconcileContext pass, List<String> missed, List<PoolerView.OpenTransaction> open) {
        threads.execute(() -> {
            if (!missed.isEmpty()) {
                events.warning(
                        pass.resource(),
                        Occurrence.PoolerNotPaused,
                        "The change goes ahead without " + String.join(" and ", missed)
                                + ", which did not answer. A transaction that is open there will fail.");
            }
            if (!open.isEmpty()) {
                events.warning(
                        pass.resource(),
                        Occurrence.SessionsEnded,
                        "The change has waited " + Pause.PATIENCE.toMinutes()
                                + " minutes, and now ends the transactions of: "
                                + PoolerView.OpenTransaction.describe(open) + ".");
            }
        });
    }
}
