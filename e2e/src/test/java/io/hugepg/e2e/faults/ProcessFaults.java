package io.hugepg.e2e.faults;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.Lab;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Collectors;

/** Kills or freezes what runs in an instance's pod. Nothing here thaws a process: the pod must get over it. */
final class ProcessFaults {
    private static final String POSTMASTER = "$(head -n 1 $PGDATA/postmaster.pid)";

    private ProcessFaults() {}

    static Fault.Cure killPostgres(Victim victim) {
        victim.strike(signal("KILL", POSTMASTER));
        return () -> {};
    }

    static Fault.Cure killPatroni(Victim victim) {
        return untilRestarted(victim, signal("KILL", named("patroni")));
    }

    static Fault.Cure freezePostgres(Victim victim) {
        return victim.random().nextBoolean()
                ? freezePostmaster(victim)
                : untilRestarted(victim, signal("STOP", named("postgres")));
    }

    /** Open sessions go on, and Patroni's is one of them. */
    static Fault.Cure freezePostmaster(Victim victim) {
        return untilRestarted(victim, signal("STOP", POSTMASTER));
    }

    static Fault.Cure freezePatroni(Victim victim) {
        return untilRestarted(victim, signal("STOP", named("patroni")));
    }

    private static String named(String command) {
        return "$(grep -lsx " + command + " /proc/[0-9]*/comm | cut -d/ -f3 || true)";
    }

    /** It speaks first, as the signal may end the container. */
    private static String signal(String signal, String processes) {
        return "pg_isready -q; targets=" + processes + "; test -n \"$targets\"; echo struck; sleep 0.2; kill -" + signal
                + " $targets";
    }

    private static Fault.Cure untilRestarted(Victim victim, String script) {
        String container = container(victim.strike(script));
        return () -> Lab.await("the container to be replaced")
                .atMost(Duration.ofMinutes(3))
                .until(() -> victim.cluster().pods().stream().noneMatch(pod -> container.equals(container(pod))));
    }

    private static String container(Pod pod) {
        return pod.getStatus().getContainerStatuses().stream()
                .map(status -> Objects.toString(status.getContainerID()))
                .collect(Collectors.joining());
    }
}
