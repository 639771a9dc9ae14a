package io.hugepg.e2e;

import io.hugepg.e2e.support.Lab;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A pod in another product's labels and container layout, with a real Postgres in it. */
final class PeerPod {
    private final String name;
    private final String node;
    private final Map<String, String> labels = new HashMap<>();
    private final List<Map<String, Object>> containers = new ArrayList<>();
    private int user = 999;
    private boolean sharesProcesses;

    /** {@code labels} are {@code KEY=VALUE}. */
    PeerPod(String name, String node, String... labels) {
        this.name = name;
        this.node = node;
        Stream.of(labels).map(label -> label.split("=", 2)).forEach(pair -> this.labels.put(pair[0], pair[1]));
    }

    PeerPod postgres(String container, Map<String, String> limits, String... settings) {
        String script = Lab.read("e2e/src/test/resources/peer-postgres.sh");
        containers.add(Map.of(
                "name", container,
                "image", Lab.POSTGRES_IMAGE,
                "command",
                        Stream.concat(Stream.of("sh", "-c", script, "sh"), Stream.of(settings))
                                .toList(),
                "env", List.of(Map.of("name", container.equals("postgresql") ? "BITNAMI_DEBUG" : "TZ", "value", "UTC")),
                "resources", Map.of("limits", limits, "requests", Map.of("memory", "64Mi")),
                "readinessProbe", Map.of("tcpSocket", Map.of("port", 5432), "periodSeconds", 1)));
        return this;
    }

    PeerPod beside(String container, String... command) {
        containers.add(Map.of("name", container, "image", Lab.POSTGRES_IMAGE, "command", List.of(command)));
        return this;
    }

    PeerPod sidecar(String container) {
        return beside(container, "sleep", "600");
    }

    /** The container starts as root and Postgres does not, as with Spilo and the official image. */
    PeerPod asRoot() {
        user = 0;
        return this;
    }

    PeerPod sharingProcesses() {
        sharesProcesses = true;
        return this;
    }

    Map<String, Object> manifest() {
        return Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Pod",
                "metadata",
                Map.of("name", name, "labels", labels),
                "spec",
                Map.of(
                        "nodeName", node,
                        "containers", containers,
                        "shareProcessNamespace", sharesProcesses,
                        "terminationGracePeriodSeconds", 1,
                        "securityContext", Map.of("runAsUser", user)));
    }
}
