package io.hugepg.controller.manifest;

import static io.hugepg.controller.manifest.ContainerParts.field;
import static io.hugepg.controller.manifest.ContainerParts.mount;
import static io.hugepg.controller.manifest.ContainerParts.port;
import static io.hugepg.controller.manifest.ContainerParts.probe;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.hugepg.api.Scheduling;
import io.hugepg.controller.patroni.PatroniFiles;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.fleet.Quantities;
import java.time.Duration;
import java.util.List;

/** The pod of an instance. */
final class InstancePod {
    /** A shutdown takes as long as its checkpoint needs. The pod's guard ends one that hangs. */
    private static final long SHUTDOWN_SECONDS = Duration.ofHours(6).toSeconds();

    private InstancePod() {}

    static PodSpec spec(Names names, String instance, PodShape shape) {
        Scheduling scheduling = Json.read(shape.scheduling(), Scheduling.class).orElse(Scheduling.ANYWHERE);
        return new PodSpecBuilder()
                .withServiceAccountName(names.account())
                .withSecurityContext(Restricted.pod(shape.extrasOrNone().runAs()))
                .withEnableServiceLinks(false)
                .withTerminationGracePeriodSeconds(SHUTDOWN_SECONDS)
                .withImagePullSecrets(shape.pullSecrets().stream()
                        .map(LocalObjectReference::new)
                        .toList())
                .withNodeSelector(scheduling.nodeSelector())
                .withTolerations(scheduling.tolerations())
                .withTopologySpreadConstraints(scheduling.topologySpreadConstraints())
                .withPriorityClassName(scheduling.priorityClassName())
                .withAffinity(Affinities.of(scheduling.affinity(), shape.nodeRules(), names.cluster()))
                .withContainers(container(shape))
                .withVolumes(volumes(names, instance, shape))
                .build();
    }

    private static Container container(PodShape shape) {
        return new ContainerBuilder()
                .withName(Names.CONTAINER)
                .withImage(shape.image())
                .withCommand("bash", PodPaths.PATRONI + "/" + PatroniFiles.ENTRY_POINT)
                .withSecurityContext(Restricted.container())
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withEnv(
                        field("POD_IP", "status.podIP"),
                        field("PATRONI_NAME", "metadata.name"),
                        new EnvVar("PGDATA", PodPaths.DATA, null),
                        new EnvVar("PGHOST", PodPaths.SOCKETS, null),
                        new EnvVar("PGUSER", "postgres", null),
                        new EnvVar("HOME", "/tmp", null),
                        new EnvVar("PATRONICTL_CONFIG_FILE", PodPaths.PATRONI + "/" + PatroniFiles.CONFIG, null))
                .withPorts(
                        port("postgres", Names.POSTGRES_PORT),
                        port("patroni", Names.PATRONI_PORT),
                        port("metrics", Names.METRICS_PORT))
                .withResources(Quantities.of(shape.footprint()))
                // A liveness probe would mistake a long checkpoint for a hang, so the pod's guard detects hangs
                // instead.
                // The keeper answers this one, because Patroni's endpoint misses a replica that has stopped following.
                .withReadinessProbe(probe("/", Names.READINESS_PORT, 2))
                .withVolumeMounts(
                        mount("data", PodPaths.VOLUME),
                        mount("settings", PodPaths.SETTINGS),
                        mount("patroni", PodPaths.PATRONI),
                        mount("tls", PodPaths.TLS),
                        mount("sockets", PodPaths.SOCKETS),
                        mount("tmp", "/tmp"),
                        mount("shm", "/dev/shm"))
                .build();
    }

    private static List<Volume> volumes(Names names, String instance, PodShape shape) {
        Bytes devShm = shape.devShm();
        return List.of(
                volume("data").withNewPersistentVolumeClaim(instance, null).build(),
                configMap(
                        "settings",
                        InstanceManifests.settings(names, shape).getMetadata().getName()),
                configMap("patroni", names.patroniFiles()),
                // Postgres and libpq accept a key that root owns only if others cannot read it.
                volume("tls")
                        .withNewSecret()
                        .withSecretName(names.tlsSecret())
                        .withDefaultMode(0640)
                        .endSecret()
                        .build(),
                volume("sockets").withNewEmptyDir().endEmptyDir().build(),
                volume("tmp").withNewEmptyDir().endEmptyDir().build(),
                volume("shm")
                        .withNewEmptyDir()
                        .withMedium("Memory")
                        .withSizeLimit(devShm == null ? null : new Quantity(devShm.toString()))
                        .endEmptyDir()
                        .build());
    }

    private static VolumeBuilder volume(String name) {
        return new VolumeBuilder().withName(name);
    }

    private static Volume configMap(String name, String configMap) {
        return volume(name)
                .withNewConfigMap()
                .withName(configMap)
                .endConfigMap()
                .build();
    }
}
