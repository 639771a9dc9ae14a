package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.hugepg.api.Scheduling;
import io.hugepg.controller.patroni.PatroniFiles;
import io.hugepg.core.cluster.Shape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.fleet.Quantities;
import java.util.List;

/** The pod of an instance. */
final class InstancePod {
    /** Long enough for a shutdown checkpoint of large buffers. */
    private static final long SHUTDOWN_SECONDS = 600;

    private InstancePod() {}

    static PodSpec spec(Names names, String instance, Shape shape) {
        Scheduling scheduling = Json.read(shape.scheduling(), Scheduling.class).orElse(Scheduling.ANYWHERE);
        return new PodSpecBuilder()
                .withServiceAccountName(names.account())
                .withSecurityContext(Restricted.pod())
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

    private static Container container(Shape shape) {
        return new ContainerBuilder()
                .withName(Names.CONTAINER)
                .withImage(shape.image())
                .withCommand("bash", Paths.PATRONI + "/" + PatroniFiles.ENTRY_POINT)
                .withSecurityContext(Restricted.container())
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withEnv(
                        field("POD_IP", "status.podIP"),
                        field("PATRONI_NAME", "metadata.name"),
                        new EnvVar("PGDATA", Paths.DATA, null),
                        new EnvVar("PGHOST", Paths.SOCKETS, null),
                        new EnvVar("PGUSER", "postgres", null),
                        new EnvVar("HOME", "/tmp", null),
                        new EnvVar("PATRONICTL_CONFIG_FILE", Paths.PATRONI + "/" + PatroniFiles.CONFIG, null))
                .withPorts(
                        port("postgres", Names.POSTGRES_PORT),
                        port("patroni", Names.PATRONI_PORT),
                        port("metrics", Names.METRICS_PORT))
                .withResources(Quantities.of(shape.footprint()))
                .withReadinessProbe(probe("/readiness", 3, 3).build())
                .withStartupProbe(probe("/liveness", 1, 600).build())
                // A frozen Patroni cannot demote its Postgres, so the container must go, and quickly.
                .withLivenessProbe(probe("/liveness", 5, 3)
                        .withTerminationGracePeriodSeconds(2L)
                        .build())
                .withVolumeMounts(
                        mount("data", Paths.VOLUME),
                        mount("settings", Paths.SETTINGS),
                        mount("patroni", Paths.PATRONI),
                        mount("tls", Paths.TLS),
                        mount("sockets", Paths.SOCKETS),
                        mount("tmp", "/tmp"),
                        mount("shm", "/dev/shm"))
                .build();
    }

    private static List<Volume> volumes(Names names, String instance, Shape shape) {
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

    private static ProbeBuilder probe(String path, int periodSeconds, int failures) {
        return new ProbeBuilder()
                .withNewHttpGet()
                .withScheme("HTTPS")
                .withPath(path)
                .withNewPort("patroni")
                .endHttpGet()
                .withPeriodSeconds(periodSeconds)
                .withTimeoutSeconds(5)
                .withFailureThreshold(failures);
    }

    private static EnvVar field(String name, String path) {
        return new EnvVarBuilder()
                .withName(name)
                .withNewValueFrom()
                .withNewFieldRef("v1", path)
                .endValueFrom()
                .build();
    }

    private static ContainerPort port(String name, int number) {
        return new ContainerPortBuilder()
                .withName(name)
                .withContainerPort(number)
                .withProtocol("TCP")
                .build();
    }

    private static VolumeMount mount(String name, String path) {
        return new VolumeMountBuilder().withName(name).withMountPath(path).build();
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
