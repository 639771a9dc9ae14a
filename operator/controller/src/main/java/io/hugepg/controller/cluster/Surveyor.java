package io.hugepg.controller.cluster;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.controller.postgres.CatalogReader;
import io.hugepg.core.observed.CatalogSurvey;
import io.hugepg.core.plan.step.Step;
import io.hugepg.kube.Names;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Surveys catalogs in the background, one survey per cluster at a time, and remembers the results. */
@Singleton
final class Surveyor {
    private static final Duration REMEMBERED = Duration.ofMinutes(10);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final Map<Question, CatalogSurvey> results = new ConcurrentHashMap<>();

    private record Question(String clusterUid, Map<String, String> collations) {}

    @PreDestroy
    void stop() {
        threads.shutdownNow();
    }

    List<CatalogSurvey> results(Names names) {
        results.values().removeIf(survey -> survey.time().plus(REMEMBERED).isBefore(Instant.now()));
        return results.entrySet().stream()
                .filter(result -> result.getKey().clusterUid().equals(names.uid()))
                .map(Map.Entry::getValue)
                .toList();
    }

    void start(ReconcileContext pass, Step.SurveyCatalogs step) {
        String cluster = pass.names().uid();
        Endpoint primary = pass.endpointOf(step.primary());
        if (running.add(cluster)) {
            threads.execute(() -> {
                try {
                    results.put(
                            new Question(cluster, step.collations()), CatalogReader.survey(primary, step.collations()));
                } finally {
                    running.remove(cluster);
                }
            });
        }
    }
}
