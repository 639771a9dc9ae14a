package io.hugepg.controller.benchmark;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.controller.manifest.Repositories;
import io.hugepg.core.backup.ObjectStore;
import io.hugepg.core.benchmark.campaign.Borrowed;
import io.hugepg.core.benchmark.campaign.CampaignSnapshot;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Restricted;
import java.util.Objects;

/** Adds the user's scripts and cluster to a benchmark's pod. */
final class OwnWorkPod {

    private OwnWorkPod() {}

    static void add(Job job, CampaignSnapshot snapshot, String configMap) {
        PodSpec pod = job.getSpec().getTemplate().getSpec();
        Container benchmark = pod.getContainers().get(0);
        mount(
                pod,
                benchmark,
                "/own",
                new VolumeBuilder()
                        .withName("work")
                        .withNewConfigMap()
                        .withName(configMap)
                        .endConfigMap());
        // The runtime's own is too small for parallel queries.
        mount(pod, benchmark, "/dev/shm", memory("shm"));
        snapshot.borrowed()
                .map(Borrowed::copy)
                .ifPresent(copy -> restore(
                        pod,
                        new Names(
                                job.getMetadata().getNamespace(),
                                Objects.requireNonNull(snapshot.facts().work().cluster()),
                                ""),
                        copy,
                        configMap));
    }

    /** The same script as in any restore. Only this container gets the repository's keys, but a cloud identity is the whole pod's. */
    private static void restore(PodSpec pod, Names names, Borrowed.Copy copy, String configMap) {
        Container benchmark = pod.getContainers().get(0);
        Container restore = new ContainerBuilder()
                .withName(Names.RESTORE_CONTAINER)
                .withImage(benchmark.getImage())
                .withCommand("python3", "-B", PodPaths.PATRONI + "/restore.py")
                .withSecurityContext(Restricted.container())
                .withEnv(
                        new EnvVar("PGDATA", PodPaths.DATA, null),
                        new EnvVar("BUFFERS", "128MB", null),
                        new EnvVar("PREPARED", Integer.toString(copy.preparedTransactions()), null))
                .withResources(benchmark.getResources())
                .addNewVolumeMount()
                .withName("data")
                .withMountPath(PodPaths.VOLUME)
                .endVolumeMount()
                .build();
        mount(pod, restore, "/tmp", memory("restore"));
        mount(
                pod,
                restore,
                PodPaths.PATRONI,
                new VolumeBuilder()
                        .withName("scripts")
                        .withNewConfigMap()
                        .withName(names.patroniFiles())
                        .endConfigMap());
        mount(
                pod,
                restore,
                PodPaths.BACKUP,
                Repositories.forRestoreOnly(
                        names,
                        new VolumeProjectionBuilder()
                                .withNewConfigMap()
                                .withName(configMap)
                                .withItems(new KeyToPath("restore.json", null, "restore.json"))
                                .endConfigMap()
                                .build()));
        String claim = copy.repository().claim();
        if (claim != null) {
            mount(
                    pod,
                    restore,
                    PodPaths.repository(claim),
                    new VolumeBuilder().withName("repository").withNewPersistentVolumeClaim(claim, true));
        }
        if (copy.repository().store().filter(ObjectStore::usesIdentity).isPresent()) {
            pod.setServiceAccountName(names.account());
        }
        pod.getInitContainers().add(restore);
    }

    private static VolumeBuilder memory(String name) {
        return new VolumeBuilder()
                .withName(name)
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir();
    }

    private static void mount(PodSpec pod, Container container, String path, VolumeBuilder volume) {
        pod.getVolumes().add(volume.build());
        container
                .getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName(volume.getName())
                        .withMountPath(path)
                        .build());
    }
}
