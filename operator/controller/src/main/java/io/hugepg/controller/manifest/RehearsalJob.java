package io.hugepg.controller.manifest;

import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.observed.UpgradeCheck;
import io.hugepg.core.placement.Limits;
import io.hugepg.core.plan.step.HelperJob;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Names;
import io.hugepg.kube.Ownership;
import io.hugepg.kube.PodPaths;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Job that runs {@code rehearsal.py} before a major upgrade. */
public final class RehearsalJob {
    private static final Footprint RESOURCES =
            new Footprint(Map.of("cpu", 100L, "memory", 256L << 20), Map.of("cpu", 2000L, "memory", 2L << 30));
    private static final Set<String> OF_THE_SERVER = Set.of("data", "settings", "sockets");

    private RehearsalJob() {}

    public static Job render(Names names, HelperJob.RehearseUpgrade wanted, List<Limits> ranges) {
        PodShape shape = wanted.present().withPullSecrets(wanted.pullSecrets());
        HelperPod helper = HelperPod.of(names, shape, OF_THE_SERVER, RESOURCES, ranges);
        PodSpec pod = helper.pod()
                .withNewAffinity()
                .withNewNodeAffinity()
                .addNewPreferredDuringSchedulingIgnoredDuringExecution()
                .withWeight(100)
                .withNewPreference()
                .withMatchFields(new NodeSelectorRequirement("metadata.name", "In", List.of(wanted.node())))
                .endPreference()
                .endPreferredDuringSchedulingIgnoredDuringExecution()
                .endNodeAffinity()
                .endAffinity()
                .withInitContainers(helper.container(UpgradeContainers.OLD, shape.image())
                        .withCommand("bash", PodPaths.PATRONI + "/old-version.sh")
                        .build())
                .withContainers(helper.container(
                                UpgradeContainers.NEW, wanted.next().image())
                        .withCommand("python3", "-B", PodPaths.PATRONI + "/rehearsal.py")
                        .addAllToEnv(UpgradeContainers.variables(wanted.next().configuration()))
                        .addToEnv(
                                new EnvVar("HUGEPG_PRIMARY", names.host(names.readWrite()), null),
                                new EnvVar("HUGEPG_VERIFY_BACKUP", wanted.verifyBackup() ? "yes" : "", null))
                        .build())
                .build();
        return HelperPod.job(names, names.cluster() + "-" + wanted.name(), pod, Map.of());
    }

    /** By the name of their {@link HelperJob}. */
    public static Map<String, UpgradeCheck> read(Names names, List<Job> jobs, List<Pod> pods) {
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
                .orElseGet(() -> job.getStatus() != null
                                && job.getStatus().getConditions().stream()
                                        .anyMatch(condition ->
                                                Set.of("Complete", "Failed").contains(condition.getType()))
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
