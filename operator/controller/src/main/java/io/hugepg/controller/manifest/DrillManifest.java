package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.api.Scheduling;
import io.hugepg.core.backup.DrillPolicy;
import io.hugepg.core.drill.DrillOrder;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.settings.Libraries;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Scripts;
import io.hugepg.kube.UserMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Job of a drill: {@code restore.py} fills a volume that goes with the pod, and {@code drill.py} checks it. */
public final class DrillManifest {
    public static final String CONTAINER = "drill";
    public static final String STANZA = "hugepg.io/stanza";
    private static final String ORDER = "hugepg.io/restore";
    private static final Footprint RESOURCES =
            new Footprint(Map.of("cpu", 100L, "memory", 256L << 20), Map.of("memory", 2L << 30));
    /** The volume must not outlast the drill for long if the operator is down. */
    private static final int KEPT_SECONDS = 3600;

    private DrillManifest() {}

    public static String name(Names names) {
        return names.cluster() + "-drill";
    }

    /** It has no priority class, so it preempts nothing, and gives way to an instance that has one. */
    public static Job render(Names names, DrillOrder order, String request, List<Limits> ranges) {
        PodShape shape = order.shape();
        Map<String, Long> limits = new HashMap<>(RESOURCES.limits());
        limits.put("cpu", 1000L * order.archive().policy().processes());
        HelperPod helper = HelperPod.of(
                names,
                shape,
                Set.of("data", "settings", "tls", "sockets", "backup"),
                new Footprint(RESOURCES.requests(), limits),
                ranges);
        helper.postgres().getVolumeMounts().add(ContainerParts.mount("data", PodPaths.VOLUME));
        helper.postgres().getEnv().add(variable("PREPARED", shape.sizedFor().preparedTransactions()));
        DrillPolicy policy = order.policy();
        PodSpec pod = helper.pod()
                .withPriorityClassName(null)
                .withAffinity(Affinities.ofDrill(
                        Json.read(shape.scheduling(), Scheduling.class)
                                .map(Scheduling::affinity)
                                .orElse(null),
                        names.cluster()))
                .addToVolumes(
                        scratch(names, order.storage()),
                        Repositories.forRestoreOnly(
                                        names,
                                        new VolumeProjectionBuilder()
                                                .withNewDownwardAPI()
                                                .addNewItem()
                                                .withPath("restore.json")
                                                .withNewFieldRef("v1", "metadata.annotations['" + ORDER + "']")
                                                .endItem()
                                                .endDownwardAPI()
                                                .build())
                                .build())
                .withInitContainers(helper.container(Names.RESTORE_CONTAINER, shape.image())
                        .withCommand("python3", "-B", PodPaths.PATRONI + "/restore.py")
                        .addToVolumeMounts(ContainerParts.mount("backup", PodPaths.BACKUP))
                        .addToEnv(variable("BUFFERS", "64MB"))
                        .build())
                .withContainers(helper.container(CONTAINER, shape.image())
                        .withWorkingDir(PodPaths.PATRONI)
                        .withCommand("python3", "-B", "-c", Scripts.literal(Scripts.text("drill.py")))
                        .removeMatchingFromVolumeMounts(mount -> mount.getName().equals("repository"))
                        .addToEnv(
                                variable("HUGEPG_LIBRARIES", shape.settings().getOrDefault(Libraries.SHARED, "")),
                                variable("HUGEPG_SQL", policy.sql()),
                                variable("HUGEPG_DATABASE", policy.database()),
                                variable("HUGEPG_TIMEOUT", policy.secondsForSql()))
                        .build())
                .build();
        pod.getInitContainers().get(0).getVolumeMounts().stream()
                .filter(mount -> mount.getName().equals("repository"))
                .forEach(mount -> mount.setReadOnly(true));
        String stanza = order.archive().stanza();
        Job job = HelperPod.job(
                names,
                name(names),
                pod,
                Map.of(
                        STANZA,
                        stanza,
                        ActionAnnotations.DRILL,
                        request,
                        ORDER,
                        Json.write(Map.of("stanza", stanza, "target", stanza, "drill", true))));
        job.getMetadata().setOwnerReferences(List.of(names.owner()));
        job.getSpec().setTtlSecondsAfterFinished(KEPT_SECONDS);
        return job;
    }

    private static Volume scratch(Names names, ClusterSpec.Storage storage) {
        return new VolumeBuilder()
                .withName("data")
                .withNewEphemeral()
                .withNewVolumeClaimTemplate()
                .withMetadata(UserMetadata.on(new ObjectMeta(), names.metadata())
                        .edit()
                        .addToLabels(Labels.HELPER_OF, names.cluster())
                        .build())
                .withSpec(InstanceManifests.claim(names, name(names), storage).getSpec())
                .endVolumeClaimTemplate()
                .endEphemeral()
                .build();
    }

    private static EnvVar variable(String name, Object value) {
        return new EnvVar(name, Scripts.literal(value.toString()), null);
    }
}
