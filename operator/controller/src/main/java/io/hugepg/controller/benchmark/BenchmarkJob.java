package io.hugepg.controller.benchmark;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.hugepg.core.benchmark.campaign.BenchmarkNode;
import io.hugepg.core.benchmark.method.Choice;
import io.hugepg.core.benchmark.method.JobInput;
import io.hugepg.core.benchmark.method.Methods;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.Scripts;
import io.hugepg.kube.fleet.Quantities;
import java.util.List;
import java.util.Optional;

/** The Job that runs {@code benchmark.sh} on one node. */
public final class BenchmarkJob {
    public static final String CONTAINER = "benchmark";

    private static final String DATA = "/data";
    private static final String SCRATCH = "/tmp";

    private BenchmarkJob() {}

    public static Job render(
            ObjectMeta metadata,
            String image,
            List<String> pullSecrets,
            NodeView node,
            Choice.Feasible choice,
            Optional<ClusterSpec.Storage> volume,
            RunAs ids) {
        PodSpec pod = Restricted.helper(pullSecrets, ids)
                .withTerminationGracePeriodSeconds(2L)
                .withAffinity(on(node))
                .withTolerations(node.taints().stream()
                        .filter(BenchmarkNode::tolerates)
                        .map(taint -> new Toleration(taint.effect(), taint.key(), "Exists", null, null))
                        .toList())
                .withContainers(container(image, node, choice))
                .withVolumes(data(metadata, volume))
                .addNewVolume()
                .withName("scratch")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .endVolume()
                .build();
        return new JobBuilder()
                .withMetadata(metadata)
                .withNewSpec()
                .withBackoffLimit(0)
                .withActiveDeadlineSeconds(Methods.timeLimit(choice.method()).toSeconds())
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(metadata.getLabels())
                .withAnnotations(metadata.getAnnotations())
                // An autoscaler would see an almost empty node, and remove it in mid-run.
                .addToAnnotations("cluster-autoscaler.kubernetes.io/safe-to-evict", "false")
                .addToAnnotations("karpenter.sh/do-not-disrupt", "true")
                .endMetadata()
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }

    /**
     * Unlike {@code nodeName}, this leaves the scheduler to check the fit and to place the volume. There is no
     * anti-affinity to databases: it binds both ways, and would keep a database's own pod off the node.
     */
    private static Affinity on(NodeView node) {
        return new AffinityBuilder()
                .withNewNodeAffinity()
                .withNewRequiredDuringSchedulingIgnoredDuringExecution()
                .addNewNodeSelectorTerm()
                .withMatchFields(new NodeSelectorRequirement("metadata.name", "In", List.of(node.name())))
                .endNodeSelectorTerm()
                .endRequiredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .build();
    }

    private static Volume data(ObjectMeta metadata, Optional<ClusterSpec.Storage> volume) {
        VolumeBuilder data = new VolumeBuilder().withName("data");
        if (volume.isEmpty()) {
            return data.withNewEmptyDir().endEmptyDir().build();
        }
        String storageClass = volume.get().storageClass();
        return data.withNewEphemeral()
                .withNewVolumeClaimTemplate()
                .withNewMetadata()
                .withLabels(metadata.getLabels())
                .withAnnotations(metadata.getAnnotations())
                .endMetadata()
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(storageClass.isEmpty() ? null : storageClass)
                .withNewResources()
                .addToRequests("storage", new Quantity(volume.get().size().toString()))
                .endResources()
                .endSpec()
                .endVolumeClaimTemplate()
                .endEphemeral()
                .build();
    }

    private static Container container(String image, NodeView node, Choice.Feasible choice) {
        return new ContainerBuilder()
                .withName(CONTAINER)
                .withImage(image)
                .withCommand(Scripts.command("benchmark.sh"))
                .withWorkingDir(DATA)
                .withEnv(JobInput.variables(choice, node).entrySet().stream()
                        .map(variable -> new EnvVar(variable.getKey(), Scripts.literal(variable.getValue()), null))
                        .toList())
                .addToEnv(new EnvVar("SCRATCH", SCRATCH, null))
                .withSecurityContext(Restricted.container())
                .withResources(Quantities.of(choice.footprint()))
                .addNewVolumeMount()
                .withName("data")
                .withMountPath(DATA)
                .endVolumeMount()
                .addNewVolumeMount()
                .withName("scratch")
                .withMountPath(SCRATCH)
                .endVolumeMount()
                .build();
    }
}
