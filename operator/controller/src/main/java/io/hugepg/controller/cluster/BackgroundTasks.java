package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.patroni.PatroniApi;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.Sessions;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Occurrence;
import io.hugepg.kube.Names;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Runs work that takes too long for a reconcile. If the operator dies, the next one finds a switchover or a restart in
 * Patroni's own state.
 */
@Singleton
final class BackgroundTasks {
    private static final Duration UPKEEP = Duration.ofSeconds(10);

    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofSeconds(5);

    /** A reload blocks Patroni for a second, and Patroni nearly always loads a change by itself within this time. */
    private static final Duration RELOAD_GRACE = Duration.ofSeconds(6);

    private static final Logger LOG = Logger.getLogger(BackgroundTasks.class);

    private final Events events;
    private final PausedChanges pauses;
    private final Warmer warmer;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** The UIDs of the clusters with a switchover or a restart under way. */
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    private final Set<String> tending = ConcurrentHashMap.newKeySet();

    private final Map<String, Instant> staleSince = new ConcurrentHashMap<>();

    BackgroundTasks(Events events, PausedChanges pauses, Warmer warmer) {
        this.warmer = warmer;
        this.pauses = pauses;
        this.events = events;
    }

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }

    boolean busy(Names names) {
        return busy.contains(names.uid());
    }

    void switchover(ReconcileContext pass, Step.Switchover step) {
        Endpoint primary = pass.endpointOf(step.primary());
        String successor = pass.endpointOf(step.replica()).address();
        String pod = pass.podOf(step.replica()).orElseThrow().getMetadata().getUid();
        String message = "Switching over from " + step.primary() + " to " + step.replica() + ": " + step.why() + ".";
        ask(pass, Occurrence.SwitchoverFailed, () -> {
            if (!pauses.make(pass, step.pause(), primary, successor, () -> {
                announce(pass, Occurrence.Switchover, message);
                PatroniApi.switchover(primary, step.primary(), step.replica());
            })) {
                warmer.keepWarm(pod);
            }
        });
    }

    void restart(ReconcileContext pass, Step.Restart step, String role) {
        Endpoint instance = pass.endpointOf(step.instance());
        ask(
                pass,
                Occurrence.RestartFailed,
                () -> pauses.make(pass, step.pause(), instance, "", () -> {
                    announce(pass, Occurrence.Restart, "Restarting " + step.instance() + ": " + step.why() + ".");
                    PatroniApi.restart(instance, role);
                }));
    }

    /** Runs the deletion of the primary's pod once the pooler has paused. */
    void replaceUnderPause(ReconcileContext pass, Step.ReplacePod step, Runnable deletion) {
        Endpoint instance = pass.endpointOf(step.instance());
        ask(pass, Occurrence.RestartFailed, () -> pauses.make(pass, step.pause(), instance, "", deletion::run));
    }

    /** In the background, since the pooler's clients may be waiting. */
    private void announce(ReconcileContext pass, Occurrence reason, String message) {
        threads.execute(() -> events.normal(pass.resource(), reason, message));
    }

    void reload(ReconcileContext pass, Step.Reload step) {
        Instant now = Instant.now();
        String key = pass.podOf(step.instance()).orElseThrow().getMetadata().getUid() + step.mark();
        staleSince.values().removeIf(now.minus(Duration.ofMinutes(2))::isAfter);
        if (now.isBefore(staleSince.computeIfAbsent(key, any -> now).plus(RELOAD_GRACE))) {
            return;
        }
        staleSince.remove(key);
        Endpoint instance = pass.endpointOf(step.instance());
        threads.execute(() -> {
            try {
                PatroniApi.reload(instance);
            } catch (IOException e) {
                LOG.warnf("%s: %s was not reloaded: %s", pass.names(), step.instance(), e.getMessage());
            }
        });
    }

    /**
     * Runs statements in the background, one task per pod at a time. A task that is skipped or fails is planned again.
     */
    void inBackground(ReconcileContext pass, String instance, Statements statements) {
        String pod = pass.podOf(instance).orElseThrow().getMetadata().getUid();
        Endpoint endpoint = pass.endpointOf(instance);
        if (!tending.add(pod)) {
            return;
        }
        threads.execute(() -> {
            try (Connection session = Sessions.open(endpoint, Sessions.MAINTENANCE, UPKEEP)) {
                statements.run(session);
            } catch (SQLException e) {
                LOG.infof("%s: upkeep of %s failed with SQLSTATE %s", pass.names(), instance, e.getSQLState());
            } finally {
                tending.remove(pod);
            }
        });
    }

    interface Statements {
        void run(Connection session) throws SQLException;
    }

    private void ask(ReconcileContext pass, Occurrence failure, Call call) {
        String cluster = pass.names().uid();
        if (!busy.add(cluster)) {
            return;
        }
        threads.execute(() -> {
            Duration pause = Duration.ZERO;
            try {
                call.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (IOException | KubernetesClientException e) {
                pause = PAUSE_AFTER_REFUSAL;
                events.warning(
                        pass.resource(), failure, "It will be tried again if it is still needed. " + e.getMessage());
            } finally {
                CompletableFuture.delayedExecutor(pause.toMillis(), TimeUnit.MILLISECONDS)
                        .execute(() -> busy.remove(cluster));
            }
        });
    }

    private interface Call {
        void run() throws IOException, InterruptedException;
    }
}
