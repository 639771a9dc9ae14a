package io.hugepg.controller.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ContainerResource;
import io.hugepg.core.benchmark.campaign.JobState;
import io.hugepg.core.benchmark.method.JobOutput;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.PodStates;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Observes one pool's Job. */
@Singleton
final class JobObserver {

    private static final int PROGRESS_LINES = 20;
    private static final int KEPT_LINES = 100;
    private static final int TAIL_BYTES = 256 * 1024;
    private static final int KILLED_BY_SIGNAL = 128;

    /** How long after its end a Job's log may stay out of reach. */
    private static final Duration LOG_PATIENCE = Duration.ofSeconds(60);

    private final KubernetesClient client;

    JobObserver(KubernetesClient client) {
        this.client = client;
    }

    JobState observe(Job job, Collection<Pod> pods) {
        Optional<Pod> pod =
                pods.stream().filter(any -> any.hasOwnerReferenceFor(job)).findFirst();
        Optional<JobState> exited = pod.flatMap(found -> exited(job, found));
        if (exited.isPresent()) {
            return exited.get();
        }
        Optional<JobCondition> failure = Stream.ofNullable(job.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> "True".equals(condition.getStatus()))
                .filter(condition ->
                        Set.of("Failed", "FailureTarget", "Complete").contains(condition.getType()))
                .findFirst();
        if (failure.filter(condition -> "DeadlineExceeded".equals(condition.getReason()))
                .isPresent()) {
            return new JobState.Killed("Its Job hung, and was stopped at its deadline.");
        }
        if (pod.isPresent()) {
            return ofPod(pod.get(), Ownership.age(job));
        }
        return failure.filter(condition -> !"Complete".equals(condition.getType())
                                || Ownership.age(job).compareTo(LOG_PATIENCE) > 0)
                        .isPresent()
                ? new JobState.Killed("Its pod was deleted or evicted before the result was read.")
                : new JobState.Stuck(
                        Ownership.age(job),
                        "Its pod could not be created: a quota or an admission policy refuses it. The namespace's Events say which.",
                        false);
    }

    /** The end of the Job's log, if its container ever started and the log can still be read. */
    Optional<String> lastWords(Job job, Collection<Pod> pods) {
        return pods.stream()
                .filter(pod -> pod.hasOwnerReferenceFor(job))
                .filter(pod ->
                        state(pod).filter(state -> state.getWaiting() == null).isPresent())
                .findFirst()
                .map(pod -> Excerpt.tail(tail(pod, KEPT_LINES)))
                .filter(text -> !text.isBlank());
    }

    /** Empty unless the script came to an end of its own. */
    private Optional<JobState> exited(Job job, Pod pod) {
        return state(pod)
                .map(ContainerState::getTerminated)
                .filter(end -> end.getExitCode() < KILLED_BY_SIGNAL
                        && !"OOMKilled".equals(end.getReason())
                        && !"Evicted".equals(pod.getStatus().getReason())
                        && !pod.isMarkedForDeletion())
                .map(end -> {
                    try {
                        return new JobState.Exited(Objects.requireNonNullElse(
                                log(pod).limitBytes(JobOutput.MOST_BYTES + 1)
                                        .withReadyWaitTimeout(0)
                                        .getLog(),
                                ""));
                    } catch (KubernetesClientException e) {
                        Instant ended =
                                end.getFinishedAt() == null ? Instant.EPOCH : Instant.parse(end.getFinishedAt());
                        return Instant.now().isBefore(ended.plus(LOG_PATIENCE))
                                ? new JobState.Active(Ownership.age(job), 0)
                                : new JobState.Killed(
                                        "Its pod ended, but its log cannot be read. Check its node's kubelet.");
                    }
                });
    }

    private JobState ofPod(Pod pod, Duration age) {
        if ("Evicted".equals(pod.getStatus().getReason())) {
            return new JobState.Killed("Its pod was evicted: " + pod.getStatus().getMessage());
        }
        if (pod.isMarkedForDeletion()) {
            return new JobState.Killed("Its pod was deleted or evicted before it finished.");
        }
        Optional<ContainerStateTerminated> end = state(pod).map(ContainerState::getTerminated);
        if (end.isPresent()) {
            return new JobState.Killed("Its container ended with " + end.get().getReason() + ", exit code "
                    + end.get().getExitCode() + ".");
        }
        List<ContainerState> restore = pod.getStatus().getInitContainerStatuses().stream()
                .map(ContainerStatus::getState)
                .toList();
        Optional<ContainerStateTerminated> unrestored = restore.stream()
                .map(ContainerState::getTerminated)
                .filter(state -> state != null && state.getExitCode() != 0)
                .findFirst();
        if (unrestored.isPresent()) {
            return new JobState.Killed("The backup could not be restored: " + why(unrestored.get()));
        }
        if ("Failed".equals(pod.getStatus().getPhase())) {
            return new JobState.Killed(
                    "Its node refused its pod: " + pod.getStatus().getMessage());
        }
        if (Stream.concat(state(pod).stream(), restore.stream())
                .map(ContainerState::getWaiting)
                .anyMatch(waiting ->
                        waiting != null && waiting.getReason() != null && PodStates.lacksImage(waiting.getReason()))) {
            return new JobState.Stuck(
                    age, "Its image cannot be pulled. Check spec.image and spec.imagePullSecrets.", true);
        }
        return PodStates.condition(pod, "PodScheduled", "False")
                .<JobState>map(refusal ->
                        new JobState.Stuck(age, "Its pod could not be scheduled: " + refusal.getMessage(), false))
                .orElseGet(() -> Stream.concat(state(pod).stream(), restore.stream())
                                .allMatch(state -> state.getWaiting() != null)
                        ? new JobState.Starting(age)
                        : new JobState.Active(age, runsDone(pod)));
    }

    private static String why(ContainerStateTerminated end) {
        return Json.read(end.getMessage(), JsonNode.class)
                .map(facts -> switch (facts.path("step").asText()) {
                    case "label", "stanza" -> "it is no longer in the repository. Create the benchmark again.";
                    case "version" ->
                        "it is of PostgreSQL " + facts.path("error").asText() + ", and spec.image is not.";
                    default -> facts.path("error").asText();
                })
                .orElse("its container ended with " + end.getReason() + ", exit code " + end.getExitCode() + ".");
    }

    private int runsDone(Pod pod) {
        if (state(pod).map(ContainerState::getRunning).isEmpty()) {
            return 0;
        }
        return JobOutput.runsDone(tail(pod, PROGRESS_LINES));
    }

    private String tail(Pod pod, int lines) {
        try {
            return Objects.requireNonNullElse(
                    log(pod).limitBytes(TAIL_BYTES)
                            .tailingLines(lines)
                            .withReadyWaitTimeout(0)
                            .getLog(),
                    "");
        } catch (KubernetesClientException e) {
            // It is only shown; nothing is decided from it.
            return "";
        }
    }

    private ContainerResource log(Pod pod) {
        return client.pods().resource(pod).inContainer(BenchmarkJob.CONTAINER);
    }

    private static Optional<ContainerState> state(Pod pod) {
        return PodStates.container(pod, BenchmarkJob.CONTAINER).map(ContainerStatus::getState);
    }
}
