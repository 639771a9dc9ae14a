package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.controller.kubernetes.Events;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.Prewarm;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Occurrence;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** Warms a replica before it takes over, and knows which are warm. If the operator dies, the next one warms again. */
@Singleton
final class Warmer {
    private static final Duration STAYS_WARM = Duration.ofSeconds(20);

    private final Events events;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** The UIDs of the pods that are being warmed. */
    private final Set<String> warming = ConcurrentHashMap.newKeySet();

    private final Map<String, Instant> warmUntil = new ConcurrentHashMap<>();

    Warmer(Events events) {
        this.events = events;
    }

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }

    Set<String> warm(ReconcileContext pass) {
        warmUntil.values().removeIf(Instant.now()::isAfter);
        return pass.owned().all(Pod.class).stream()
                .filter(pod -> warmUntil.containsKey(pod.getMetadata().getUid()))
                .map(pod -> PatroniState.instanceOf(pod.getMetadata().getName()))
                .collect(Collectors.toSet());
    }

    void start(ReconcileContext pass, Step.Warm step, Duration limit) {
        String pod = pass.podOf(step.replica()).orElseThrow().getMetadata().getUid();
        Endpoint replica = pass.endpointOf(step.replica());
        if (warmUntil.containsKey(pod) || !warming.add(pod)) {
            return;
        }
        threads.execute(() -> {
            try {
                events.announce(pass.resource(), Prewarm.run(replica, limit).notice(step.replica()));
            } catch (SQLException e) {
                events.warning(
                        pass.resource(),
                        Occurrence.WarmingFailed,
                        step.replica() + " may take over cold: warming failed with SQLSTATE " + e.getSQLState() + ".");
            } finally {
                keepWarm(pod);
                warming.remove(pod);
            }
        });
    }

    void keepWarm(String podUid) {
        warmUntil.put(podUid, Instant.now().plus(STAYS_WARM));
    }
}
