package io.hugepg.controller.kubernetes;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.kube.Json;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Writes statuses. */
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
}
