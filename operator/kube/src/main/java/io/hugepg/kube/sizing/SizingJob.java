package io.hugepg.kube.sizing;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.hugepg.api.PostgresCluster;
import io.hugepg.api.Scheduling;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.HelperResources;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.text.Digest;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.Scripts;
import io.hugepg.kube.UserMetadata;
import io.hugepg.kube.fleet.Quantities;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The Job that runs {@code size.sh} in the user's image. */
public final class SizingJob {
    static final String CONTAINER = "size";

    private static final String TEMPLATE_HASH = "hugepg.io/template-hash";
    private static final String SCRATCH = "/tmp";
    private static final String REPORT = "/dev/termination-log";

    /** Counted from when a node takes the pod, so it allows for a slow pull but ends a hang. */
    private static final long DEADLINE_SECONDS = 900;

    private static final Footprint RESOURCES =
            new Footprint(Map.of("cpu", 100L, "memory", 128L << 20), Map.of("cpu", 1000L, "memory", 256L << 20));

    private SizingJob() {}

    public static String name(String cluster, SizingRequest request) {
        return prefix(cluster) + request.key();
    }

    /** What comes before the key of its request. */
    public static String prefix(String cluster) {
        return cluster + "-" + HelperJob.SizeSegment.nameOf("");
    }

    public static Job render(
            PostgresCluster cluster,
            SizingRequest request,
            List<String> pullSecrets,
            List<Limits> ranges,
            RunAs usual) {
        String name = cluster.getMetadata().getName();
        Map<String, String> labels = Map.of(Labels.MANAGED_BY, Labels.HUGEPG, Labels.HELPER_OF, name);
        PodSpec pod = pod(
                request,
                Objects.requireNonNullElse(cluster.getSpec().scheduling(), Scheduling.ANYWHERE),
                Restricted.helper(pullSecrets, Restricted.ids(cluster.getSpec().pod(), usual)),
                ranges);
        ObjectMeta user = UserMetadata.on(new ObjectMeta(), Names.of(cluster).metadata());
        return new JobBuilder()
                .withNewMetadataLike(user)
                .withName(name(name, request))
                .withNamespace(cluster.getMetadata().getNamespace())
                .addToLabels(labels)
                // The ranges count too: after a refusal, the Job would wait for minutes before it tried again.
                .addToAnnotations(TEMPLATE_HASH, Digest.of(Json.write(List.of(pod, user, ranges))))
                .endMetadata()
                .withNewSpec()
                .withBackoffLimit(0)
                .withNewTemplate()
                .withNewMetadataLike(user)
                .addToLabels(labels)
                .endMetadata()
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }

    /**
     * Whether a Job that is still waiting must be replaced. Its name stays when the user mends a pull secret, a
     * toleration or a LimitRange, and its template cannot be changed.
     */
    public static boolean outdated(Job found, Job rendered) {
        return !Objects.equals(
                found.getMetadata().getAnnotations().get(TEMPLATE_HASH),
                rendered.getMetadata().getAnnotations().get(TEMPLATE_HASH));
    }

    /** Answers as soon as the container has ended, which is seconds before the Job's status says so. */
    public static SizingOutcome read(SizingRequest request, Job job, List<Pod> podsOfJob) {
        return SizingProgress.of(request, job, podsOfJob);
    }

    private static PodSpec pod(
            SizingRequest request, Scheduling scheduling, PodSpecBuilder helper, List<Limits> ranges) {
        return helper.withActiveDeadlineSeconds(DEADLINE_SECONDS)
                .withTerminationGracePeriodSeconds(1L)
                .addToNodeSelector("kubernetes.io/os", "linux")
                .withAffinity(preferring(Objects.requireNonNullElse(scheduling.nodeSelector(), Map.of())))
                .withTolerations(Objects.requireNonNullElse(scheduling.tolerations(), List.of()))
                .withPriorityClassName(scheduling.priorityClassName())
                .withContainers(container(request, ranges))
                .addNewVolume()
                .withName("scratch")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .endVolume()
                .build();
    }

    /** The image is then pulled where it will run, yet the size is known even if no such node exists. */
    private static @Nullable Affinity preferring(Map<String, String> selector) {
        if (selector.isEmpty()) {
            return null;
        }
        return new AffinityBuilder()
                .withNewNodeAffinity()
                .addNewPreferredDuringSchedulingIgnoredDuringExecution()
                .withWeight(100)
                .withNewPreference()
                .withMatchExpressions(new TreeMap<>(selector)
                        .entrySet().stream()
                                .map(label ->
                                        new NodeSelectorRequirement(label.getKey(), "In", List.of(label.getValue())))
                                .toList())
                .endPreference()
                .endPreferredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .build();
    }

    private static Container container(SizingRequest request, List<Limits> ranges) {
        return new ContainerBuilder()
                .withName(CONTAINER)
                .withImage(request.image())
                .withCommand(Scripts.command("size.sh"))
                .withWorkingDir(SCRATCH)
                .withEnv(
                        variable("CONFIGURATION", request.configuration()),
                        variable("LIBRARIES", request.librariesConfiguration()),
                        variable("HBA", request.hba()),
                        variable("IDENT", request.ident()),
                        variable("CHECKS", request.checks()),
                        variable("REPORT", REPORT))
                .withTerminationMessagePath(REPORT)
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withSecurityContext(Restricted.container())
                .withResources(Quantities.of(HelperResources.fit(RESOURCES, ranges)))
                .addNewVolumeMount()
                .withName("scratch")
                .withMountPath(SCRATCH)
                .endVolumeMount()
                .build();
    }

    private static EnvVar variable(String name, String value) {
        return new EnvVar(name, Scripts.literal(value), null);
    }
}
