package io.hugepg.e2e.faults;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.e2e.heavy.HealthWatch;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes away disk space or huge pages. */
final class CapacityFaults {
    private static final String PAGES = "hugepages-2Mi";
    private static final String BALLAST = "${PGDATA%/*}/ballast";

    private CapacityFaults() {}

    /** Half the time it also forces new WAL segments, so that Postgres crashes. */
    static Fault.Cure fillVolume(Victim victim) {
        String wal = victim.random().nextBoolean()
                ? "for i in {1..12}; do psql -XAtqc \"select pg_logical_emit_message(false, '', ''), pg_switch_wal()\" || break; done"
                : "";
        LabInstance instance = victim.instanceOf(
                victim.strike("cat /dev/zero >%s || test -s %1$s; echo struck; %s".formatted(BALLAST, wal)));
        victim.awaitComplaint("Raise spec.storage.size");
        return () -> {
            victim.cluster().patch("storage: {size: %dMi}".formatted(1536 + 64 * victim.round()));
            FaultRun.settle(victim.cluster());
            if (victim.cluster().instances().contains(instance)) {
                instance.shell("rm -f " + BALLAST).ok();
            }
        };
    }

    /** One pod takes the node's free pages, and a second waits for those that a restart is about to free. */
    static Fault.Cure rivalTakesThePages(Victim victim) {
        Sandbox sandbox = victim.sandbox();
        Pod pod = victim.pod();
        String node = pod.getSpec().getNodeName();
        Lab.apply(
                        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: rival}, value: 1, preemptionPolicy: Never}")
                .ok();
        Lab.await("the free pages of " + node + " to be taken").until(() -> {
            long free = free(node);
            if (free > 0) {
                sandbox.feed(rival("nodeName: " + node, free), "create", "-f", "-")
                        .ok();
            }
            return free <= 0;
        });
        String rival = sandbox.feed(
                        rival("nodeSelector: {kubernetes.io/hostname: " + node + "}", pages(pod)),
                        "create",
                        "-f",
                        "-",
                        "-o",
                        "name")
                .ok();
        victim.cluster().annotate("restart", "rival-" + victim.round());
        sandbox.kubectl("wait", "--for=condition=PodScheduled", rival, "--timeout=3m")
                .ok();
        Lab.await("a cluster to name the shortage")
                .until(() -> sandbox.kubectl("get", "hpg", "-o", "jsonpath={..conditions[*].reason}")
                        .ok()
                        .contains("InsufficientHugePages"));
        return () -> {
            sandbox.kubectl("delete", "pods", "--selector=rival").ok();
            Lab.kubectl("delete", "priorityclass", "rival").ok();
        };
    }

    /** Each of two new clusters needs both of the lab's 1Gi pages. */
    static Fault.Cure raceForTheLastPool(Victim victim) {
        String spec =
                "storage: {size: 1Gi}\ndeletionPolicy: Delete\nhugePages: {size: 1Gi}\npostgres: {parameters: {shared_buffers: 1GB}}";
        List<Cluster> racers = Stream.of("a", "b")
                .map(name -> new Cluster(victim.sandbox(), "race" + victim.round() + name))
                .toList();
        victim.sandbox()
                .apply(racers.stream()
                        .map(racer -> Cluster.manifest(racer.name(), spec))
                        .collect(Collectors.joining("---\n")));
        Cluster winner = Lab.await("a winner")
                .until(
                        () -> racers.stream()
                                .filter(racer -> HealthWatch.holds(racer, "Ready"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        Cluster loser = racers.get(1 - racers.indexOf(winner));
        loser.await("Schedulable", "False", "InsufficientHugePages");
        return () -> {
            winner.delete();
            loser.awaitReady().await("HugePagesActive", "True");
            loser.delete();
        };
    }

    private static long free(String node) {
        long all = Lab.client()
                .nodes()
                .withName(node)
                .require()
                .getStatus()
                .getAllocatable()
                .get(PAGES)
                .getNumericalAmount()
                .longValue();
        return all
                - Lab.client().pods().inAnyNamespace().withField("spec.nodeName", node).list().getItems().stream()
                        .filter(pod -> !Set.of("Succeeded", "Failed")
                                .contains(pod.getStatus().getPhase()))
                        .mapToLong(CapacityFaults::pages)
                        .sum();
    }

    private static long pages(Pod pod) {
        return pod.getSpec()
                .getContainers()
                .get(0)
                .getResources()
                .getRequests()
                .getOrDefault(PAGES, new Quantity("0"))
                .getNumericalAmount()
                .longValue();
    }

    private static String rival(String placement, long bytes) {
        return """
apiVersion: v1
kind: Pod
metadata: {generateName: rival-, labels: {rival: ""}}
spec:
  %s
  priorityClassName: rival
  terminationGracePeriodSeconds: 1
  securityContext: {runAsNonRoot: true, runAsUser: 999, seccompProfile: {type: RuntimeDefault}}
  containers:
  - name: rival
    image: %s
    command: [sleep, infinity]
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    resources: {limits: {memory: 32Mi, hugepages-2Mi: "%d"}}
""".formatted(placement, Lab.POSTGRES_IMAGE, bytes);
    }
}
