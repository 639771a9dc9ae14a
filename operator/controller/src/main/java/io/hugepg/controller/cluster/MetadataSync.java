package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.api.PostgresBackup;
import io.hugepg.controller.kubernetes.Applier;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.UserMetadata;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/** Brings labels and annotations to the objects that are created once, and not applied again. */
@Singleton
final class MetadataSync {
    private static final String REFRESHED = "hugepg.io/refreshed";

    private final KubernetesClient client;

    MetadataSync(KubernetesClient client) {
        this.client = client;
    }

    void sync(ReconcileContext pass, ExtraMetadata ofPods) {
        Stream.of(PersistentVolumeClaim.class, ConfigMap.class, PostgresBackup.class)
                .forEach(kind -> pass.owned()
                        .all(kind)
                        .forEach(object -> patch(pass, object, pass.names().metadata())));
        pass.owned().all(Pod.class).forEach(pod -> patch(pass, pod, ofPods));
        pass.poolerPods().forEach(pod -> patch(pod, pass.names().metadata()));
    }

    /** Annotates a pod, because a kubelet updates mounted files at once when a pod changes, and otherwise only after a minute or two. */
    void refresh(Pod pod) {
        if (!pod.isMarkedForDeletion()) {
            annotate(pod, REFRESHED, Instant.now().toString());
        }
    }

    void annotate(HasMetadata object, String key, String value) {
        client.resource(object)
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        Json.write(Map.of("metadata", Map.of("annotations", Map.of(key, value)))));
    }

    private void patch(ReconcileContext pass, HasMetadata object, ExtraMetadata wanted) {
        ObjectMeta present = object.getMetadata();
        if (pass.names().cluster().equals(present.getLabels().get(Labels.CLUSTER))
                && !present.getAnnotations().containsKey(Applier.APPLIED)) {
            patch(object, wanted);
        }
    }

    private void patch(HasMetadata object, ExtraMetadata wanted) {
        if (!object.isMarkedForDeletion()) {
            UserMetadata.patch(object.getMetadata(), wanted)
                    .ifPresent(patch -> client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), patch));
        }
    }
}
