package io.hugepg.e2e.faults;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A client on each node that holds instances, which writes straight to them, and two on node4, which use the Services and the pooler. */
final class Clients {
    private static final String OUTSIDE = "node4";
    private static final String POOLED = "pooled";

    private final Sandbox sandbox;
    private final List<String> places;
    private final List<Commit> commits = new ArrayList<>();
    private final Map<String, Integer> linesRead = new HashMap<>();

    private Clients(Sandbox sandbox, List<String> places) {
        this.places = places;
        this.sandbox = sandbox;
    }

    static Clients start(Sandbox sandbox, List<Cluster> clusters) {
        sandbox.kubectl("create", "configmap", "clients", "--from-file=e2e/src/test/resources/clients.py")
                .ok();
        for (Cluster cluster : clusters) {
            cluster.sql("\\connect app\nset role app; create table written (id bigint)");
            sandbox.apply("""
                    apiVersion: v1
                    kind: Service
                    metadata: {name: %1$s-all}
                    spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {hugepg.io/cluster: %1$s}}
                    """.formatted(cluster.name()));
        }
        List<String> places = Stream.of("node1", "node2", "node3", OUTSIDE, POOLED)
                .filter(place -> !place.equals(POOLED) || !pooled(clusters).isEmpty())
                .toList();
        places.forEach(place -> sandbox.apply(pod(place, place.equals(POOLED) ? pooled(clusters) : clusters)));
        sandbox.kubectl("wait", "--for=condition=Ready", "pods", "--selector=client", "--timeout=3m")
                .ok();
        return new Clients(sandbox, places);
    }

    /** A kubelet updates a pod's files when the pod changes, and otherwise only after a minute or two. */
    static void rereadSecrets(Sandbox sandbox) {
        sandbox.kubectl("annotate", "pods", "--selector=client", "--overwrite", "reread=" + Instant.now())
                .ok();
    }

    /** Waits until each cluster has acknowledged more commits through its Service, and its pooler, than one session makes. */
    void awaitProgress(List<Cluster> clusters) {
        awaitProgress(OUTSIDE, clusters);
        if (places.contains(POOLED)) {
            awaitProgress(POOLED, pooled(clusters));
        }
    }

    private static List<Cluster> pooled(List<Cluster> clusters) {
        return clusters.stream()
                .filter(cluster -> cluster.get().getSpec().pooler() != null)
                .toList();
    }

    private void awaitProgress(String place, List<Cluster> clusters) {
        read(place);
        int before = commits.size();
        for (Cluster cluster : clusters) {
            Lab.await(cluster.name() + " to take writes from client-" + place)
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> {
                        read(place);
                        return commits.stream()
                                        .skip(before)
                                        .filter(commit -> commit.cluster().equals(cluster.name()))
                                        .count()
                                > 15;
                    });
        }
    }

    void stop() {
        sandbox.kubectl("delete", "pods", "--selector=client", "--grace-period=1")
                .ok();
    }

    /** All that has been acknowledged so far, by cluster. */
    Map<String, List<Commit>> commits() {
        places.forEach(this::read);
        return commits.stream().collect(Collectors.groupingBy(Commit::cluster));
    }

    /** How many commits the clients that bypass the Services have seen. */
    int directCommits() {
        return commits.size() - linesRead.getOrDefault(OUTSIDE, 0) - linesRead.getOrDefault(POOLED, 0);
    }

    private void read(String node) {
        String from = "+" + (linesRead.getOrDefault(node, 0) + 1);
        String text = Lab.await("the record on " + node)
                .until(
                        () -> sandbox.kubectl(
                                "exec", "client-" + node, "--", "tail", "-n", from, "/record/acknowledged"),
                        outcome -> outcome.exit() == 0)
                .out();
        List<String> lines =
                text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
        lines.forEach(line -> commits.add(Commit.parse(line)));
        linesRead.merge(node, lines.size(), Integer::sum);
    }

    /** Its record is in an emptyDir, which outlasts a power cut. */
    private static String pod(String place, List<Cluster> clusters) {
        String node = place.equals(POOLED) ? OUTSIDE : place;
        Function<String, String> each = form -> clusters.stream()
                .map(cluster -> form.replace("NAME", cluster.name()))
                .collect(Collectors.joining(", "));
        return """
                apiVersion: v1
                kind: Pod
                metadata: {name: client-%6$s, labels: {client: ""}}
                spec:
                  nodeName: %1$s
                  tolerations: [{operator: Exists}]
                  automountServiceAccountToken: false
                  securityContext: {runAsNonRoot: true, runAsUser: 999, seccompProfile: {type: RuntimeDefault}}
                  containers:
                  - name: client
                    image: %2$s
                    command: [python3, /script/clients.py, %3$s]
                    env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]
                    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                    volumeMounts: [{name: script, mountPath: /script}, {name: record, mountPath: /record}, %4$s]
                  volumes: [{name: script, configMap: {name: clients}}, {name: record, emptyDir: {}}, %5$s]
                """.formatted(
                        node,
                        Lab.POSTGRES_IMAGE,
                        node.equals(OUTSIDE) ? "service" : "local",
                        each.apply("{name: NAME, mountPath: /secrets/NAME}"),
                        each.apply("{name: NAME, secret: {secretName: NAME-app, items: [{key: %s, path: uri}]}}"
                                .formatted(place.equals(POOLED) ? "pooler-uri" : "uri")),
                        place);
    }
}
