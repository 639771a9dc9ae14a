package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.core.observed.RestoreReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.StartupLog;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodStates;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Observes the init container that restores a backup. */
final class RestoreObserver {
    /** A retried restore keeps showing its last error until it has run this long. */
    private static final Duration SAME_ERROR = Duration.ofSeconds(45);

    private RestoreObserver() {}

    /** Empty if the pod has no restore container, or it has finished. */
    static Optional<ServerState> observe(Pod pod, Supplier<String> log) {
        return PodStates.initContainer(pod, Names.RESTORE_CONTAINER)
                .filter(status -> !done(status))
                .map(status -> server(status, log));
    }

    /** Uses the exit code, because a kubelet may report an init container as ready while it still runs. */
    private static boolean done(ContainerStatus status) {
        return status.getState().getTerminated() != null
                && status.getState().getTerminated().getExitCode() == 0;
    }

    private static ServerState server(ContainerStatus status, Supplier<String> log) {
        ContainerState state = status.getState();
        if (state.getWaiting() != null
                && PodStates.lacksImage(Objects.toString(state.getWaiting().getReason()))) {
            return new ServerState.Failing(
                    ServerState.Fault.IMAGE_UNAVAILABLE, status.getImage() + " cannot be pulled.");
        }
        boolean gotFurther = state.getRunning() != null
                && Instant.parse(state.getRunning().getStartedAt())
                        .plus(SAME_ERROR)
                        .isBefore(Instant.now());
        return PodStates.lastEnd(status)
                .filter(end -> end.getExitCode() != 0 && !gotFurther)
                .<ServerState>map(end -> Json.read(end.getMessage(), RestoreReport.class)
                        .map(RestoreReport::explain)
                        .orElse(new ServerState.Failing(
                                ServerState.Fault.RESTORE,
                                "It ended with " + end.getReason() + ". See the log of the container "
                                        + Names.RESTORE_CONTAINER + ".")))
                .orElseGet(() -> state.getRunning() == null
                        ? new ServerState.Starting("it is about to look for a backup", ServerState.Stage.NO_CONTAINER)
                        : new ServerState.Starting(StartupLog.restoring(log.get()), ServerState.Stage.RESTORING));
    }
}
