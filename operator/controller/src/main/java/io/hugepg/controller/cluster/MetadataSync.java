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
import io.hugepg.kube.Labels;
import io.hugepg.kube.UserMetadata;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** Brings the user's labels and annotations to the objects that are created once, and not applied again. */
@Singleton
final class MetadataSync {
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
    }

    private void patch(ReconcileContext pass, HasMetadata object, ExtraMetadata wanted) {
        ObjectMeta present = object.getMetadata();
        if (pass.names().cluster().equals(present.getLabels().get(Labels.CLUSTER))
                && !object.isMarkedForDeletion()
                && !present.getAnnotations().containsKey(Applier.APPLIED)) {
            UserMetadata.patch(present, wanted)
                    .ifPresent(patch -> client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), patch));
        }
    }
}
