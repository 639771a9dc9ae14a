package io.hugepg.controller.node;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.hugepg.api.HugePageNode;
import io.hugepg.controller.OperatorConfig;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.node.ProbeReport;
import io.hugepg.core.placement.HelperResources;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.spec.RunAs;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.Restricted;
import io.hugepg.kube.Scripts;
import io.hugepg.kube.fleet.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pod that runs {@code probe.sh} on a node, and what came of it. */
final class ProbePod {
    static final String LABEL = "hugepg.io/probe";

    /** Long enough to pull the operator's image. */
    static final Duration TIMEOUT = Duration.ofMinutes(3);

    private static final String CONTAINER = "probe";
    private static final Set<String> STARTING = Set.of("ContainerCreating", "PodInitializing");

    /** The kubelet refuses a pod whose requests do not fit, and a full node must be probed too. */
    private static final Footprint RESOURCES =
            new Footprint(Map.of("cpu", 1L, "memory", 8L << 20), Map.of("cpu", 500L, "memory", 64L << 20));

    /** Where a probe stands. */
    sealed interface Outcome {}

    record Running() implements Outcome {}

    record Reported(ProbeReport report) implements Outcome {}

    record Failed(String cause) implements Outcome {}

    private ProbePod() {}

    static Pod render(HugePageNode owner, OperatorConfig operator, List<Limits> ranges) {
        return new PodBuilder()
                .withNewMetadata()
                .withGenerateName("hugepg-probe-")
                .withNamespace(operator.namespace())
                .withLabels(Map.of(Labels.MANAGED_BY, Labels.HUGEPG, LABEL, "true"))
                .withOwnerReferences(Ownership.by(owner))
                .endMetadata()
                .withNewSpecLike(Restricted.helper(
                                operator.operatorPullSecrets().orElse(List.of()), RunAs.usual(operator.openShift()))
                        .build())
                .withNodeName(owner.getMetadata().getName())
                .withActiveDeadlineSeconds(TIMEOUT.toSeconds())
                .withTerminationGracePeriodSeconds(0L)
                .addNewToleration()
                .withOperator("Exists")
                .endToleration()
                .addNewContainer()
                .withName(CONTAINER)
                .withImage(operator.operatorImage())
                .withImagePullPolicy("IfNotPresent")
                .withCommand(Scripts.command("probe.sh"))
                .withSecurityContext(Restricted.container())
                .withResources(Quantities.of(HelperResources.fit(RESOURCES, ranges)))
                .endContainer()
                .endSpec()
                .build();
    }

    /** Reads the container, not the phase: an injected sidecar would keep the pod running. */
    static Outcome outcome(Pod pod, Duration age) {
        PodStatus status = Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
        Optional<ContainerState> state = status.getContainerStatuses().stream()
                .filter(container -> CONTAINER.equals(container.getName()))
                .findFirst()
                .map(ContainerStatus::getState);
        ContainerStateTerminated ended =
                state.map(ContainerState::getTerminated).orElse(null);
        if (ended != null && ended.getExitCode() == 0) {
            try {
                return new Reported(ProbeReport.parse(Objects.requireNonNullElse(ended.getMessage(), "")));
            } catch (IllegalArgumentException e) {
                return failed("its report is unusable", e.getMessage());
            }
        }
        if ("Failed".equals(status.getPhase()) && status.getReason() != null) {
            return failed("the kubelet ended its pod with " + status.getReason(), status.getMessage());
        }
        if (ended != null) {
            return failed("it exited with " + ended.getExitCode() + ", " + ended.getReason(), ended.getMessage());
        }
        ContainerStateWaiting waiting = state.map(ContainerState::getWaiting).orElse(null);
        if (waiting != null && waiting.getReason() != null && !STARTING.contains(waiting.getReason())) {
            return failed("its pod is in " + waiting.getReason(), waiting.getMessage());
        }
        return age.compareTo(TIMEOUT) < 0
                ? new Running()
                : new Failed("its pod did not finish in " + TIMEOUT.toMinutes() + " minutes");
    }

    static Failed failed(String cause, @Nullable String detail) {
        if (detail == null || detail.isBlank()) {
            return new Failed(cause);
        }
        String line = detail.strip().replaceAll("\\s+", " ");
        return new Failed(cause + " (" + line.substring(0, Math.min(line.length(), 400)) + ")");
    }
}
