package io.hugepg.controller.backup;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.controller.manifest.DrillManifest;
import io.hugepg.core.drill.DrillJob;
import io.hugepg.core.drill.DrillReport;
import io.hugepg.core.drill.DrillResult;
import io.hugepg.core.observed.RestoreReport;
import io.hugepg.core.observed.StartupLog;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.JobStates;
import io.hugepg.kube.Json;
import io.hugepg.kube.Names;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.PodStates;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads a drill's Job and its pod. */
final class DrillObserver {
    private static final Set<Integer> KILLED = Set.of(137, 143);

    private DrillObserver() {}

    /** {@code log} gives the end of a container's log, by its name. */
    static DrillJob read(Job job, Optional<Pod> pod, UnaryOperator<String> log) {
        ObjectMeta meta = job.getMetadata();
        String stanza = meta.getAnnotations().getOrDefault(DrillManifest.STANZA, "");
        // A Job does not fail while its pod is stuck terminating on a dead node.
        boolean over = pod.filter(Pod::isMarkedForDeletion).isPresent() || JobStates.ended(job);
        DrillJob.State state = pod.flatMap(found -> ofContainers(found, stanza, over, log))
                .orElseGet(() -> over
                        ? new DrillJob.CutShort(("Its pod was taken away. "
                                        + pod.map(found -> Excerpt.message(Objects.toString(
                                                        found.getStatus().getMessage(), "")))
                                                .orElse(""))
                                .strip())
                        : new DrillJob.Waiting(pod.map(DrillObserver::whyPending)
                                .orElse("It has no pod; kubectl describe job " + meta.getName() + " says why.")));
        return new DrillJob(
                stanza,
                meta.getAnnotations().getOrDefault(ActionAnnotations.DRILL, ""),
                Instant.parse(meta.getCreationTimestamp()),
                state);
    }

    private static Optional<DrillJob.State> ofContainers(
            Pod pod, String stanza, boolean over, UnaryOperator<String> log) {
        Optional<ContainerState> restore =
                PodStates.initContainer(pod, Names.RESTORE_CONTAINER).map(ContainerStatus::getState);
        boolean restored = restore.map(ContainerState::getTerminated)
                .filter(end -> end.getExitCode() == 0)
                .isPresent();
        String container = restored ? DrillManifest.CONTAINER : Names.RESTORE_CONTAINER;
        Optional<ContainerState> present =
                restored ? PodStates.container(pod, container).map(ContainerStatus::getState) : restore;
        return present.map(ContainerState::getTerminated)
                .map(end -> ended(end, restored, stanza))
                .or(() -> present.filter(
                                state -> !over && (state.getRunning() != null || (restored && starting(state))))
                        .map(any -> new DrillJob.Working(
                                restored,
                                StartupLog.progress(log.apply(container))
                                        .orElse(restored ? "starting its checks" : "starting"))));
    }

    private static DrillJob.State ended(ContainerStateTerminated end, boolean restored, String stanza) {
        if (KILLED.contains(end.getExitCode()) || end.getFinishedAt() == null) {
            return new DrillJob.CutShort(
                    "OOMKilled".equals(end.getReason()) ? "It ran out of memory." : "Its pod was stopped.");
        }
        Instant time = Instant.parse(end.getFinishedAt());
        Optional<DrillJob.State> reported = restored
                ? Json.read(end.getMessage(), DrillReport.class)
                        .filter(any -> end.getExitCode() == 0)
                        .map(report -> report.state(time, stanza))
                : Json.read(end.getMessage(), RestoreReport.class).map(report -> DrillReport.of(report, time, stanza));
        return reported.orElseGet(() -> new DrillJob.Ended(new DrillResult(
                time,
                stanza,
                Optional.empty(),
                "Its " + (restored ? "check" : "restore") + " ended with " + end.getReason() + ": "
                        + Excerpt.lastLine(Objects.toString(end.getMessage(), "")))));
    }

    private static boolean starting(ContainerState state) {
        return state.getWaiting() == null
                || "PodInitializing".equals(state.getWaiting().getReason());
    }

    private static String whyPending(Pod pod) {
        return PodStates.condition(pod, "PodScheduled", "False")
                .map(condition ->
                        "The scheduler says: " + Excerpt.message(Objects.toString(condition.getMessage(), "")))
                .orElse(
                        Ownership.age(pod).toMinutes() < 5
                                ? ""
                                : "Its pod does not start; kubectl describe pod "
                                        + pod.getMetadata().getName() + " says why.");
    }
}
