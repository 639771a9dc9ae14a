package io.hugepg.kube.sizing;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingOutcome.Refused;
import io.hugepg.core.sizing.SizingOutcome.Retry;
import io.hugepg.core.sizing.SizingOutcome.Sized;
import io.hugepg.core.sizing.SizingOutcome.Waiting;
import io.hugepg.core.sizing.SizingReport;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.kube.JobStates;
import io.hugepg.kube.PodStates;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a sizing Job's outcome from the state of its pods. */
final class SizingProgress {

    private SizingProgress() {}

    static SizingOutcome of(SizingRequest request, Job job, List<Pod> pods) {
        String name = job.getMetadata().getName();
        return pods.stream()
                .filter(pod -> !ownedByAnother(pod, job))
                .map(pod -> ofPod(request, name, Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new)))
                .min(Comparator.comparingInt(SizingProgress::rank))
                .orElseGet(() -> withoutPod(job, name));
    }

    /** A retry has the same name, and the failed pod may outlive its Job for a moment. */
    private static boolean ownedByAnother(Pod pod, Job job) {
        return pod.getMetadata().getOwnerReferences().stream()
                .anyMatch(owner -> "Job".equals(owner.getKind())
                        && !Objects.equals(owner.getUid(), job.getMetadata().getUid()));
    }

    private static int rank(SizingOutcome outcome) {
        if (outcome instanceof Sized || outcome instanceof Refused) {
            return 0;
        }
        return outcome instanceof Waiting ? 1 : 2;
    }

    private static SizingOutcome withoutPod(Job job, String name) {
        return JobStates.ended(job)
                ? new Retry("The pod of the sizing Job " + name + " was deleted before its answer was read.")
                : new Waiting("The sizing Job " + name + " has no pod yet. If that lasts, a quota, LimitRange or"
                        + " admission policy refuses it: see kubectl describe job " + name + ".");
    }

    private static SizingOutcome ofPod(SizingRequest request, String job, PodStatus status) {
        ContainerState state = status.getContainerStatuses().stream()
                .filter(container -> SizingJob.CONTAINER.equals(container.getName()))
                .map(ContainerStatus::getState)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(ContainerState::new);
        if (state.getTerminated() != null) {
            return ended(request, job, state.getTerminated());
        }
        if ("Failed".equals(status.getPhase())) {
            return new Retry("The sizing Job " + job + " failed: " + detail(status.getReason(), status.getMessage()));
        }
        if (state.getWaiting() != null) {
            return notStarted(request, job, state.getWaiting());
        }
        return status.getConditions().stream()
                .filter(condition ->
                        "PodScheduled".equals(condition.getType()) && "False".equals(condition.getStatus()))
                .findFirst()
                .map(condition -> new Waiting("No node takes the sizing Job " + job + ": "
                        + detail(condition.getReason(), condition.getMessage())))
                .orElseGet(() -> running(job));
    }

    private static SizingOutcome ended(SizingRequest request, String job, ContainerStateTerminated end) {
        String message = Objects.requireNonNullElse(end.getMessage(), "");
        if (Objects.equals(end.getExitCode(), 0)) {
            return SizingReport.read(request, message);
        }
        if (message.contains("bash") && message.contains("not found in $PATH")) {
            return SizingReport.badImage(request, "has no bash command");
        }
        return new Retry("The sizing Job " + job + " ended with status " + end.getExitCode() + ": "
                + detail(end.getReason(), message.lines().findFirst().orElse("")));
    }

    private static SizingOutcome notStarted(SizingRequest request, String job, ContainerStateWaiting waiting) {
        String reason = Objects.requireNonNullElse(waiting.getReason(), "ContainerCreating");
        if (reason.equals("InvalidImageName")) {
            return SizingReport.badImage(request, "is not a valid name of the form registry/repository:tag");
        }
        // The kubelet's own message alternates between two texts, and each change would be a status write.
        if (PodStates.lacksImage(reason)) {
            return new Waiting("The image " + request.image() + " cannot be pulled. Check spec.image and"
                    + " spec.imagePullSecrets; the registry's answer is in kubectl describe pod -l job-name=" + job
                    + ".");
        }
        return reason.equals("ContainerCreating") || reason.equals("PodInitializing")
                ? running(job)
                : new Waiting("The sizing Job " + job + " cannot start: " + detail(reason, waiting.getMessage()));
    }

    private static Waiting running(String job) {
        return new Waiting("The Job " + job + " is asking Postgres for the size of its shared memory.");
    }

    private static String detail(@Nullable String reason, @Nullable String message) {
        return (Objects.requireNonNullElse(reason, "Unknown") + ". " + Objects.requireNonNullElse(message, "")).strip();
    }
}
