package io.hugepg.e2e.faults;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import java.time.Duration;
import java.util.Set;

/** Takes away the operator, the control plane or a node. */
final class PlatformFaults {
    private PlatformFaults() {}

    static Fault.Cure killOperatorMidRollout(Victim victim) {
        Cluster cluster = victim.cluster();
        String step = victim.random().nextBoolean() ? "Replacing the pod" : "Warming";
        SpecChange.BUFFERS.apply(cluster, victim.round());
        victim.awaitComplaint(step);
        signal(Operator.leader(), "KILL").ok();
        return () -> {};
    }

    /** A leader that is frozen until another has the Lease wakes up believing that it still leads. */
    static Fault.Cure replaceLeader(Victim victim) {
        String leader = Operator.leader();
        boolean frozen = victim.random().nextBoolean();
        (frozen ? signal(leader, "STOP") : Operator.kubectl("delete", "pod", leader, "--wait=false")).ok();
        return () -> {
            Lab.await("another leader").until(() -> !Set.of("", leader).contains(Operator.leader()));
            if (frozen) {
                // Its liveness probe may have ended it already.
                signal(leader, "CONT");
            }
        };
    }

    /** A node, or a part of the control plane. */
    static Fault.Cure restart(String what, Victim victim) {
        Lab.run("stop", what).ok();
        return after(2 + victim.random().nextInt(35), "start", what);
    }

    /** For longer than the leader lock lasts. */
    static Fault.Cure cutNode(Victim victim) {
        String node = victim.node();
        Lab.run("cut", node).ok();
        return after(25 + victim.random().nextInt(30), "heal", node);
    }

    private static Fault.Cure after(int seconds, String... command) {
        return () -> {
            FaultRun.pause(Duration.ofSeconds(seconds));
            Lab.run(command).ok();
        };
    }

    private static Outcome signal(String operator, String signal) {
        Pod pod = Lab.client()
                .pods()
                .inNamespace(Operator.NAMESPACE)
                .withName(operator)
                .require();
        return Lab.signal(pod, signal);
    }
}
