package io.hugepg.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** A cluster's pooler. Every call reads the API afresh. */
public record LabPooler(Cluster cluster) {
    /** Those that are not being deleted, by name. */
    public List<Pod> pods() {
        return cluster.sandbox().pods().stream()
                .filter(pod ->
                        cluster.name().equals(pod.getMetadata().getLabels().get("hugepg.io/pooler-of"))
                                && !pod.isMarkedForDeletion())
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
                .toList();
    }

    /** Stays equal for as long as no PgBouncer restarts. */
    public List<String> incarnations() {
        return pods().stream()
                .map(pod -> pod.getStatus().getContainerStatuses().get(0).getContainerID())
                .toList();
    }

    public Outcome shell(Pod pod, String script) {
        return cluster.sandbox()
                .kubectl("exec", pod.getMetadata().getName(), "--", "bash", "-euo", "pipefail", "-c", script);
    }

    /** A setting as each pod's PgBouncer has it. */
    public List<String> setting(String name) {
        return pods().stream()
                .map(pod -> shell(pod, "psql -XAtc 'show config' | grep '^" + name + "|' | cut -d'|' -f2")
                        .ok())
                .toList();
    }

    /** The sum of a metric's series in one pod, such as {@code paused}. */
    public double metric(Pod pod, String name) {
        String page = Lab.client()
                .raw("/api/v1/namespaces/%s/pods/%s:9127/proxy/metrics"
                        .formatted(
                                cluster.sandbox().namespace(), pod.getMetadata().getName()));
        assertThat(page).contains("# TYPE hugepg_pooler_" + name + " ");
        return page.lines()
                .filter(line -> line.matches("hugepg_pooler_" + name + "[ {].*"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** The sum over all pods. */
    public double metric(String name) {
        return pods().stream().mapToDouble(pod -> metric(pod, name)).sum();
    }

    public void awaitMetric(String name, double value) {
        Lab.await("hugepg_pooler_" + name + " to be " + value)
                .pollInterval(Duration.ofMillis(50))
                .until(() -> metric(name), found -> found == value);
    }

    /** A client on node4, once the Service leads to the pooler. */
    public ClientPod client() {
        return client("client-of-" + cluster.name());
    }

    public ClientPod client(String name) {
        ClientPod client = ClientPod.start(cluster.sandbox(), cluster.name() + "-app", name, "node4");
        Lab.await("the pooler's Service")
                .until(() -> client.shell("psql \"$(<pooler-uri)\" -c select").exit() == 0);
        return client;
    }
}
