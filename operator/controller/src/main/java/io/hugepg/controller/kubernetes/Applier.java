package io.hugepg.controller.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hugepg.core.text.Digest;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.NameClash;
import io.hugepg.kube.ObjectNames;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Server-side apply that makes no request while an object is as it should be, and never takes over another's. */
@Singleton
public final class Applier {
    /** A digest of what was last applied, which shows a field that we no longer want. */
    public static final String APPLIED = "hugepg.io/applied";

    private static final int MOST_REMEMBERED = 50_000;

    private final KubernetesClient client;

    /**
     * By UID, the version that was last found or made right. That saves comparing it again, and ends the tug of war with a
     * mutating webhook that keeps an object different from ours.
     */
    private final Map<String, String> settled = new ConcurrentHashMap<>();

    Applier(KubernetesClient client) {
        this.client = client;
    }

    /** Applies the object, whose {@code ownerLabel} must already match on one that exists. Returns whether it changed one. */
    public <T extends HasMetadata> boolean apply(T wanted, Optional<T> cached, String ownerLabel) {
        String digest = Digest.of(Json.write(convert(wanted, Map.class)));
        wanted.getMetadata().getAnnotations().put(APPLIED, digest);
        Optional<T> actual = existing(wanted, cached, ownerLabel);
        if (actual.filter(found -> version(found, digest)
                        .equals(settled.get(found.getMetadata().getUid())))
                .isPresent()) {
            return false;
        }
        T right = actual.filter(found -> matches(found, wanted))
                .orElseGet(() -> client.resource(wanted)
                        .fieldManager(Labels.HUGEPG)
                        .forceConflicts()
                        .serverSideApply());
        if (settled.size() >= MOST_REMEMBERED) {
            settled.clear();
        }
        settled.put(right.getMetadata().getUid(), version(right, digest));
        return actual.filter(found -> !found.getMetadata()
                        .getResourceVersion()
                        .equals(right.getMetadata().getResourceVersion()))
                .isPresent();
    }

    /** Creates the object if there is none, and leaves one that exists as it is. */
    public <T extends HasMetadata> void createIfAbsent(T wanted, Optional<T> cached, String ownerLabel) {
        if (existing(wanted, cached, ownerLabel).isEmpty()) {
            client.resource(wanted).create();
        }
    }

    /** The cache sees only labelled objects, and sees them late, so a miss is checked with the API server. */
    private <T extends HasMetadata> Optional<T> existing(T wanted, Optional<T> cached, String ownerLabel) {
        String name = wanted.getMetadata().getName();
        if (!ObjectNames.possible(name)) {
            throw new IllegalArgumentException("no " + wanted.getKind() + " can be named " + name
                    + ". If the ledger's ConfigMap was edited, delete it to have it rebuilt.");
        }
        String owner = Objects.requireNonNull(wanted.getMetadata().getLabels().get(ownerLabel));
        return cached.or(() -> Optional.ofNullable(client.resource(wanted).get()))
                .map(found -> NameClash.unlessOurs(found, ownerLabel, owner));
    }

    private boolean matches(HasMetadata actual, HasMetadata wanted) {
        return Subset.holds(convert(actual, JsonNode.class), convert(wanted, JsonNode.class));
    }

    /** With the client's mapper, since a second one would keep its own study of every Kubernetes type. */
    private <T> T convert(HasMetadata object, Class<T> form) {
        return client.getKubernetesSerialization().convertValue(object, form);
    }

    private static String version(HasMetadata object, String digest) {
        return object.getMetadata().getResourceVersion() + digest;
    }
}
