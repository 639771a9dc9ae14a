package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.settings.ConfigFile;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.text.Digest;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.UserMetadata;
import io.hugepg.kube.cluster.InstanceReader;
import io.hugepg.kube.cluster.PodReports;
import java.util.Map;
import java.util.Optional;

/** One instance's claim, settings and StatefulSet. */
public final class InstanceManifests {

    /** Marks the ConfigMaps that hold a shape's settings. */
    public static final String SETTINGS_LABEL = "hugepg.io/settings";

    private InstanceManifests() {}

    public static PersistentVolumeClaim claim(Names names, String instance, ClusterSpec.Storage storage) {
        return claim(names, instance, instance, storage);
    }

    public static PersistentVolumeClaim walClaim(Names names, String instance, ClusterSpec.Storage storage) {
        return claim(names, Instance.walClaimOf(instance), instance, storage);
    }

    private static PersistentVolumeClaim claim(Names names, String name, String instance, ClusterSpec.Storage storage) {
        return new PersistentVolumeClaimBuilder()
                .withMetadata(names.kept(name)
                        .addToLabels(Labels.INSTANCE, instance)
                        .addToAnnotations(InstanceReader.STORAGE_CLASS, storage.storageClass())
                        .build())
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(storage.storageClass().isEmpty() ? null : storage.storageClass())
                .withNewResources()
                .addToRequests("storage", new Quantity(storage.size().toString()))
                .endResources()
                .endSpec()
                .build();
    }

    /** The ConfigMap is immutable and named by its content, so a pod's settings always match its resource requests. */
    public static ConfigMap settings(Names names, PodShape shape) {
        String text = ConfigFile.render(shape.settings());
        return new ConfigMapBuilder()
                .withMetadata(names.owned(names.cluster() + "-settings-" + Digest.of(text))
                        .addToLabels(SETTINGS_LABEL, Digest.of(text))
                        .build())
                .withImmutable(true)
                .addToData(PodPaths.SETTINGS_FILE, text)
                .build();
    }

    /**
     * A StatefulSet of one pod, with OnDelete updates: Kubernetes recreates a lost pod, but only the operator rolls it.
     */
    public static StatefulSet statefulSet(
            Names names,
            String instance,
            InstanceRecord member,
            Optional<RestoreSource> restoring,
            ExtraMetadata ofPods,
            boolean walMounted) {
        PodShape shape = member.shape();
        PodSpec pod = PodAdditions.attach(
                Repositories.attach(InstancePod.spec(names, instance, shape), names, shape, restoring),
                shape.extrasOrNone());
        if (walMounted) {
            PodAdditions.mountWal(pod, instance, shape.extrasOrNone().walVolume());
        }
        Map<String, String> labels = InstanceLabels.ofInstance(names.cluster(), instance);
        return new StatefulSetBuilder()
                .withMetadata(names.owned(instance).addToLabels(labels).build())
                .withNewSpec()
                .withReplicas(member.stopped() ? 0 : 1)
                .withPodManagementPolicy("Parallel")
                .withRevisionHistoryLimit(1)
                .withServiceName(instance)
                .withNewUpdateStrategy()
                .withType("OnDelete")
                .endUpdateStrategy()
                .withNewSelector()
                .withMatchLabels(labels)
                .endSelector()
                .withNewTemplate()
                .withNewMetadataLike(UserMetadata.on(new ObjectMeta(), ofPods))
                .addToLabels(labels)
                .addToAnnotations(InstanceReader.SHAPE, Json.write(shape))
                .addToAnnotations(PodReports.REVISION, PodReports.PRESENT_REVISION)
                .addToAnnotations("kubectl.kubernetes.io/default-container", Names.CONTAINER)
                .endMetadata()
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }
}
