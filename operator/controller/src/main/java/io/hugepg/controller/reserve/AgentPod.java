package io.hugepg.controller.reserve;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.reserve.AgentOrder;
import io.hugepg.core.reserve.AgentReport;
import io.hugepg.core.reserve.AgentRun;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.PodStates;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.fleet.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The pod that runs the chart's {@code pool-agent.sh} once, and what came of it. The policy {@code agent} pins its form. */
final class AgentPod {
    static final String NAME = "pool-agent";

    private static final String ORDER = "hugepg.io/order";
    private static final Set<String> STARTING = Set.of("ContainerCreating", "PodInitializing");

    /** The kubelet refuses a pod whose requests do not fit, and a full node must be served too. */
    private static final Footprint RESOURCES =
            new Footprint(Map.of("cpu", 0L, "memory", 0L), Map.of("memory", 256L << 20));

    /** By volume. Only a resize gets these, and it mounts each at its name. */
    private static final Map<String, String> WRITABLE = new TreeMap<>(Map.of(
            "pools",
            "/sys/kernel/mm/hugepages",
            "compact",
            "/proc/sys/vm/compact_memory",
            "units",
            "/etc/systemd/system",
            "records",
            "/run/hugepg"));

    private AgentPod() {}

    static Pod render(AgentOrder order, String namespace, OperatorConfig operator) {
        List<Volume> volumes = new ArrayList<>(List.of(
                new VolumeBuilder()
                        .withName("script")
                        .withNewConfigMap()
                        .withName(NAME)
                        .endConfigMap()
                        .build(),
                // The script finds the kubelet's folder by where this is mounted.
                new VolumeBuilder()
                        .withName("hugepg-landmark")
                        .withNewEmptyDir()
                        .withMedium("Memory")
                        .endEmptyDir()
                        .build(),
                new VolumeBuilder().withName("host").withNewHostPath("/", null).build()));
        List<VolumeMount> mounts = new ArrayList<>(List.of(
                new VolumeMountBuilder()
                        .withName("script")
                        .withMountPath("/script")
                        .build(),
                new VolumeMountBuilder()
                        .withName("hugepg-landmark")
                        .withMountPath("/tmp")
                        .build(),
                new VolumeMountBuilder()
                        .withName("host")
                        .withMountPath("/host")
                        .withReadOnly(true)
                        .withMountPropagation("HostToContainer")
                        .build()));
        if (order.resize().isPresent()) {
            WRITABLE.forEach((name, path) -> {
                volumes.add(new VolumeBuilder()
                        .withName(name)
                        .withNewHostPath(path, name.equals("records") ? "DirectoryOrCreate" : null)
                        .build());
                mounts.add(new VolumeMountBuilder()
                        .withName(name)
                        .withMountPath("/" + name)
                        .build());
            });
        }
        return new PodBuilder()
                .withNewMetadata()
                .withName(NAME)
                .withNamespace(namespace)
                .addToLabels(Labels.MANAGED_BY, Labels.HUGEPG)
                .addToAnnotations(ORDER, order.id())
                .endMetadata()
                .withNewSpecLike(
                        Restricted.helper(operator.operatorPullSecrets().orElse(List.of()), RunAs.POSTGRES)
                                .build())
                .withNewSecurityContext()
                .withRunAsUser(0L)
                .withRunAsGroup(0L)
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .withNewSeLinuxOptions()
                .withType("spc_t")
                .endSeLinuxOptions()
                .endSecurityContext()
                .withNodeName(order.node())
                // systemd answers only a process that it can see, and the kubelet's health is on the node's loopback.
                .withHostPID(true)
                .withHostNetwork(true)
                .withTerminationGracePeriodSeconds(0L)
                .addNewToleration()
                .withOperator("Exists")
                .endToleration()
                .withVolumes(volumes)
                .addNewContainer()
                .withName(NAME)
                .withImage(operator.operatorImage())
                .withImagePullPolicy("IfNotPresent")
                .withCommand("bash", "/script/pool-agent.sh")
                .withArgs(order.arguments().stream().map(Object::toString).toList())
                .withSecurityContext(Restricted.container()
                        .edit()
                        .editCapabilities()
                        .withAdd("SYS_CHROOT")
                        .endCapabilities()
                        .build())
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withResources(Quantities.of(RESOURCES))
                .withVolumeMounts(mounts)
                .endContainer()
                .endSpec()
                .build();
    }

    static AgentRun read(Pod pod) {
        String id = pod.getMetadata().getAnnotations().getOrDefault(ORDER, "");
        Optional<ContainerState> state = PodStates.container(pod, NAME).map(ContainerStatus::getState);
        ContainerStateTerminated ended =
                state.map(ContainerState::getTerminated).orElse(null);
        ContainerStateWaiting waiting = state.map(ContainerState::getWaiting).orElse(null);
        if (ended != null) {
            String message = Objects.toString(ended.getMessage(), "");
            return AgentReport.parse(message)
                    .<AgentRun>map(report -> new AgentRun.Reported(id, report))
                    .orElseGet(() -> failed(id, "it exited with " + ended.getExitCode(), message));
        }
        if ("Failed".equals(pod.getStatus().getPhase())) {
            return failed(
                    id,
                    "the kubelet ended its pod with " + pod.getStatus().getReason(),
                    pod.getStatus().getMessage());
        }
        return waiting != null && waiting.getReason() != null && !STARTING.contains(waiting.getReason())
                ? failed(id, "its pod is in " + waiting.getReason(), waiting.getMessage())
                : new AgentRun.Running(id, Ownership.age(pod));
    }

    static AgentRun.Failed failed(String id, String cause, @Nullable String detail) {
        return new AgentRun.Failed(
                id, detail == null || detail.isBlank() ? cause : cause + " (" + Excerpt.line(detail, 400) + ")");
    }
}
