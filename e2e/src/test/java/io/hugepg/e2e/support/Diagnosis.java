package io.hugepg.e2e.support;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** What a person would look at after a failure, gathered before the namespace goes. */
final class Diagnosis {
    private final StringBuilder text = new StringBuilder();

    private Diagnosis() {}

    static String of(Sandbox sandbox, String test, Instant since) {
        var diagnosis = new Diagnosis();
        diagnosis.text.append("\n===== %s failed in %s =====\n".formatted(test, sandbox.namespace()));
        diagnosis.add(
                "status",
                sandbox.kubectl(
                        "get", "hpg", "-o", "jsonpath={range .items[*]}{.metadata.name} {.status}{'\\n'}{end}"));
        diagnosis.add("objects", sandbox.kubectl("get", "pods,jobs,pvc,hpgb", "-o", "wide"));
        diagnosis.add("nodes", Lab.kubectl("get", "hpn"));
        diagnosis.add("events", sandbox.kubectl("events"));
        for (Pod pod : sandbox.pods()) {
            String name = pod.getMetadata().getName();
            Stream.concat(pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
                    .map(Container::getName)
                    .forEach(container -> diagnosis.add(
                            "log of " + name + "/" + container,
                            sandbox.kubectl("logs", name, "-c", container, "--tail=30")));
        }
        diagnosis.add(
                "the operator's log",
                Operator.kubectl(
                        "logs",
                        "--selector=" + Operator.SELECTOR,
                        "--tail=100",
                        "--since-time=" + since.truncatedTo(ChronoUnit.SECONDS)));
        return diagnosis.text.toString();
    }

    private void add(String title, Outcome outcome) {
        text.append("----- ").append(title).append('\n').append(outcome.out()).append(outcome.err());
    }
}
