package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.controller.manifest.UpgradeContainers;
import io.hugepg.core.observed.UpgradeCheck;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.JobStates;
import io.hugepg.kube.Names;
import io.hugepg.kube.Ownership;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the Jobs that rehearse a major upgrade. */
final class RehearsalObserver {
    private RehearsalObserver() {}

    /** By the name of their {@link HelperJob}. */
    static Map<String, UpgradeCheck> read(Names names, List<Job> jobs, List<Pod> pods) {
        return jobs.stream()
                .filter(job ->
                        job.getMetadata().getName().startsWith(names.cluster() + "-" + HelperJob.RehearseUpgrade.PREFIX)
                                && !job.isMarkedForDeletion())
                .collect(Collectors.toMap(
                        job -> job.getMetadata()
                                .getName()
                                .substring(names.cluster().length() + 1),
                        job -> read(
                                job,
                                pods.stream()
                                        .filter(pod -> pod.hasOwnerReferenceFor(job))
                                        .toList())));
    }

    private static UpgradeCheck read(Job job, List<Pod> pods) {
        String name = job.getMetadata().getName();
        return pods.stream()
                .flatMap(pod -> Stream.concat(
                        pod.getStatus().getInitContainerStatuses().stream(),
                        pod.getStatus().getContainerStatuses().stream()))
                .flatMap(container -> Stream.ofNullable(container.getState().getTerminated())
                        .filter(end ->
                                end.getExitCode() != 0 || container.getName().equals(UpgradeContainers.NEW)))
                .findFirst()
                .map(end -> ended(name, end))
                .orElseGet(() -> JobStates.ended(job)
                        ? new UpgradeCheck(
                                UpgradeCheck.State.FAILED,
                                "The pod of the Job " + name + " is gone.",
                                Ownership.age(job))
                        : new UpgradeCheck(
                                UpgradeCheck.State.RUNNING,
                                "If that lasts, see kubectl describe job " + name + ".",
                                Duration.ZERO));
    }

    private static UpgradeCheck ended(String job, ContainerStateTerminated end) {
        String words = Excerpt.line(Objects.toString(end.getMessage(), ""), 3000);
        Duration age = Optional.ofNullable(end.getFinishedAt())
                .map(time -> Duration.between(Instant.parse(time), Instant.now()))
                .orElse(Duration.ofDays(1));
        return end.getExitCode() == 0
                ? new UpgradeCheck(words.isEmpty() ? UpgradeCheck.State.PASSED : UpgradeCheck.State.FAILED, words, age)
                : new UpgradeCheck(
                        UpgradeCheck.State.FAILED,
                        ("The Job " + job + " ended with " + end.getReason() + ", exit code " + end.getExitCode() + ". "
                                        + words)
                                .strip(),
                        age);
    }
}
