package io.hugepg.e2e.faults;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.api.Condition;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Whom a fault hits. The instance is picked when it strikes, as a rollout may be moving the roles. */
record Victim(Cluster cluster, boolean primary, int round, Random random) {
    /** A pod of the wanted role that runs just now. */
    Pod pod() {
        return Lab.await("a running " + (primary ? "primary" : "replica") + " of " + cluster.name())
                .until(
                        () -> cluster.pods().stream()
                                .filter(pod -> !pod.isMarkedForDeletion()
                                        && (primary ? "primary" : "replica")
                                                .equals(pod.getMetadata()
                                                        .getLabels()
                                                        .get("hugepg.io/role")))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    LabInstance instance() {
        return instanceOf(pod());
    }

    LabInstance instanceOf(Pod pod) {
        return new LabInstance(sandbox(), pod.getMetadata().getLabels().get("hugepg.io/instance"));
    }

    String node() {
        return pod().getSpec().getNodeName();
    }

    Sandbox sandbox() {
        return cluster.sandbox();
    }

    /** One of the cluster's objects, such as {@code object("service", "rw")}. */
    String object(String kind, String suffix) {
        return kind + "/" + cluster.name() + "-" + suffix;
    }

    /** Runs a script in such a pod, trying again until it prints "struck", and returns the pod as it was. */
    Pod strike(String script) {
        return Lab.await("to strike " + cluster.name())
                .until(
                        () -> Optional.of(pod())
                                .filter(pod ->
                                        instanceOf(pod).shell(script).out().contains("struck")),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** Waits until Ready is not true, and names this. */
    String awaitComplaint(String words) {
        return Lab.await(cluster.name() + " to say \"" + words + "\"")
                .atMost(Duration.ofMinutes(3))
                .until(
                        () -> cluster.condition("Ready")
                                .filter(ready -> !ready.status().equals("True"))
                                .map(Condition::message)
                                .orElse(""),
                        message -> message.contains(words));
    }

    <T> List<T> some(int count, List<T> choices) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }
}
