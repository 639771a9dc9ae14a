package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.util.Optional;
import java.util.Set;

/** Reads a pod's status. */
public final class PodStates {
    private static final Set<String> PULL_FAILURES =
            Set.of("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "RegistryUnavailable");

    private PodStates() {}

    /** Whether a container that waits for this reason lacks its image. */
    public static boolean lacksImage(String waitingReason) {
        return PULL_FAILURES.contains(waitingReason);
    }

    public static Optional<PodCondition> condition(Pod pod, String type, String status) {
        return pod.getStatus().getConditions().stream()
                .filter(condition -> type.equals(condition.getType()) && status.equals(condition.getStatus()))
                .findFirst();
    }

    public static Optional<ContainerStatus> container(Pod pod, String name) {
        return pod.getStatus().getContainerStatuses().stream()
                .filter(status -> name.equals(status.getName()))
                .findFirst();
    }

    public static Optional<ContainerStatus> initContainer(Pod pod, String name) {
        return pod.getStatus().getInitContainerStatuses().stream()
                .filter(status -> name.equals(status.getName()))
                .findFirst();
    }

    /** How it has ended, now or else the last time. */
    public static Optional<ContainerStateTerminated> lastEnd(ContainerStatus status) {
        return Optional.ofNullable(status.getState())
                .map(ContainerState::getTerminated)
                .or(() -> Optional.ofNullable(status.getLastState()).map(ContainerState::getTerminated));
    }
}
