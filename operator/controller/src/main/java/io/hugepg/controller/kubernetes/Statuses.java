package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.api.Condition;
import io.hugepg.core.health.Finding;
import io.hugepg.kube.Json;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes statuses, and the conditions in them. */
@Singleton
public final class Statuses {
    private static final int CONFLICT = 409;
    private static final int NOT_FOUND = 404;

    private final KubernetesClient client;

    Statuses(KubernetesClient client) {
        this.client = client;
    }

    /** Replaces the status. Returns false if the resource has changed since it was read; the caller tries again. */
    public boolean replace(HasMetadata resource, Object status) {
        String version = resource.getMetadata().getResourceVersion();
        String patch = Json.write(List.of(
                Map.of("op", "replace", "path", "/metadata/resourceVersion", "value", version),
                Map.of("op", "add", "path", "/status", "value", status)));
        try {
            client.resource(resource).subresource("status").patch(PatchContext.of(PatchType.JSON), patch);
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == CONFLICT || e.getCode() == NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    /** The findings as conditions. Each keeps its time of transition for as long as its status stays. */
    public static List<Condition> conditions(List<Finding> findings, @Nullable List<Condition> old, long generation) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return findings.stream()
                .map(finding -> new Condition(
                        finding.type(),
                        finding.truth().name(),
                        finding.reason(),
                        finding.message(),
                        generation,
                        find(old, finding.type())
                                .filter(before ->
                                        before.status().equals(finding.truth().name()))
                                .map(Condition::lastTransitionTime)
                                .orElse(now)))
                .toList();
    }

    public static Optional<Condition> find(@Nullable List<Condition> conditions, String type) {
        return Stream.ofNullable(conditions)
                .flatMap(List::stream)
                .filter(condition -> condition.type().equals(type))
                .findFirst();
    }

    /** A stored condition, without its time. */
    public static Optional<Finding> finding(@Nullable List<Condition> conditions, String type) {
        return find(conditions, type)
                .map(found ->
                        new Finding(type, Finding.Truth.valueOf(found.status()), found.reason(), found.message()));
    }
}
