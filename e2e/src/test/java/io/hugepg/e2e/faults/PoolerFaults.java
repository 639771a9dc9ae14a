package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabPooler;
import java.time.Duration;
import java.util.stream.Stream;

/** Kills, freezes or deletes a part of the pooler. Nothing here thaws a process. */
final class PoolerFaults {
    private PoolerFaults() {}

    static Fault.Cure signalPgBouncer(Victim victim, String signal) {
        LabPooler pooler = new LabPooler(victim.cluster());
        Pod pod = pick(victim);
        assertThat(pooler.shell(
                                pod,
                                "target=$(grep -lsx pgbouncer /proc/[0-9]*/comm | cut -d/ -f3); echo struck; sleep 0.2; kill -"
                                        + signal + " $target")
                        .out())
                .contains("struck");
        return untilRestarted(victim, pod);
    }

    static Fault.Cure freezeTheFirstProcess(Victim victim) {
        Pod pod = pick(victim);
        Lab.signal(pod, "STOP").ok();
        return untilRestarted(victim, pod);
    }

    static Fault.Cure deletePod(Victim victim) {
        return ObjectFaults.untilGone(
                victim, "pod/" + pick(victim).getMetadata().getName());
    }

    static Fault.Cure deleteObjects(Victim victim) {
        return ObjectFaults.untilRestored(
                victim,
                victim.some(
                        3,
                        Stream.of("deployment", "service", "configmap", "serviceaccount", "role", "rolebinding", "pdb")
                                .map(kind -> victim.object(kind, "pooler"))
                                .toList()));
    }

    private static Pod pick(Victim victim) {
        return victim.some(1, new LabPooler(victim.cluster()).pods()).get(0);
    }

    private static Fault.Cure untilRestarted(Victim victim, Pod pod) {
        String container = pod.getStatus().getContainerStatuses().get(0).getContainerID();
        return () -> Lab.await("the pooler's container to be replaced")
                .atMost(Duration.ofMinutes(3))
                .ignoreExceptions()
                .until(() -> !new LabPooler(victim.cluster()).incarnations().contains(container));
    }
}
