package io.hugepg.cli.audit;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.hugepg.core.audit.Workload;
import io.hugepg.core.memory.Resources;
import io.hugepg.kube.fleet.Quantities;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A container that may run Postgres. {@code node} is empty until its pod is scheduled. */
record Candidate(String namespace, String pod, String node, boolean running, Workload workload) {
    /** A shell's exit code for SIGBUS. */
    private static final int BUS_ERROR = 135;

    static Stream<Candidate> in(Pod pod) {
        boolean ended = Set.of("Succeeded", "Failed")
                .contains(Objects.toString(pod.getStatus().getPhase()));
        Stream<Container> sidecars = pod.getSpec().getInitContainers().stream()
                .filter(container -> "Always".equals(container.getRestartPolicy()));
        return Stream.concat(pod.getSpec().getContainers().stream(), sidecars)
                .map(container -> of(pod, container))
                .filter(candidate -> candidate.workload.mayRunPostgres() && (!ended || candidate.workload.busError()));
    }

    private static Candidate of(Pod pod, Container container) {
        Optional<ContainerStatus> status = Stream.concat(
                        pod.getStatus().getContainerStatuses().stream(),
                        pod.getStatus().getInitContainerStatuses().stream())
                .filter(each -> each.getName().equals(container.getName()))
                .findFirst();
        boolean busError = status.stream()
                .flatMap(each -> Stream.of(each.getState(), each.getLastState()))
                .anyMatch(state -> state != null
                        && state.getTerminated() != null
                        && state.getTerminated().getExitCode() == BUS_ERROR);
        return new Candidate(
                pod.getMetadata().getNamespace(),
                pod.getMetadata().getName(),
                Objects.toString(pod.getSpec().getNodeName(), ""),
                status.map(each -> each.getState().getRunning()).isPresent(),
                new Workload(
                        pod.getMetadata().getLabels(),
                        controller(pod),
                        container.getName(),
                        container.getImage(),
                        Stream.concat(container.getCommand().stream(), container.getArgs().stream())
                                .toList(),
                        container.getEnv().stream().map(EnvVar::getName).collect(Collectors.toSet()),
                        pod.getSpec().getVolumes().stream()
                                .flatMap(Candidate::configMaps)
                                .toList(),
                        new Resources(
                                amounts(container.getResources().getRequests()),
                                amounts(container.getResources().getLimits())),
                        busError));
    }

    private static Stream<String> configMaps(Volume volume) {
        return Stream.concat(
                Stream.ofNullable(volume.getConfigMap()).map(map -> map.getName()),
                Stream.ofNullable(volume.getProjected())
                        .flatMap(projected -> projected.getSources().stream())
                        .flatMap(source -> Stream.ofNullable(source.getConfigMap()))
                        .map(map -> map.getName()));
    }

    private static String controller(Pod pod) {
        String hash = "-" + pod.getMetadata().getLabels().get("pod-template-hash");
        return pod.getMetadata().getOwnerReferences().stream()
                .filter(owner -> Boolean.TRUE.equals(owner.getController())
                        && owner.getApiVersion().matches("(apps|batch)/.*"))
                .map(owner ->
                        owner.getKind().equals("ReplicaSet") && owner.getName().endsWith(hash)
                                ? "Deployment/" + owner.getName().replace(hash, "")
                                : owner.getKind() + "/" + owner.getName())
                .findFirst()
                .orElse("Pod/" + pod.getMetadata().getName());
    }

    /** Leaves out an amount that is too large to count, so that one absurd pod does not end the audit. */
    static Map<String, Long> amounts(Map<String, Quantity> quantities) {
        Map<String, Long> amounts = new HashMap<>();
        quantities.forEach((name, quantity) -> amount(name, quantity).ifPresent(amount -> amounts.put(name, amount)));
        return amounts;
    }

    private static Optional<Long> amount(String name, Quantity quantity) {
        try {
            return Optional.of(Quantities.amount(name, quantity)).filter(amount -> amount < 1L << 56);
        } catch (IllegalArgumentException tooLarge) {
            return Optional.empty();
        }
    }
}
