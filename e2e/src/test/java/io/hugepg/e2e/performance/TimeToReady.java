package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.stream.IntStream;

/** From {@code kubectl apply} to three instances streaming: a PostgresCluster against the objects that it becomes. */
final class TimeToReady {
    private static final String SPEC = "instances: 3\nstorage: {size: 1Gi}";
    private static final String MODEL = "managed0";

    private final Sandbox sandbox;
    private String rendered = "";

    private TimeToReady(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    static Comparison measure(Sandbox sandbox) {
        TimeToReady row = new TimeToReady(sandbox);
        List<Round> rounds = IntStream.range(0, Round.count(3))
                .mapToObj(round ->
                        Round.inTurn(round, () -> row.managed("managed" + round), () -> row.plain("plain" + round)))
                .toList();
        return new Comparison(
                "Apply to three streaming, against pre-rendered manifests", "s", new Target.AtMost(1.5), rounds, "");
    }

    private double managed(String name) {
        Cluster cluster = new Cluster(sandbox, name);
        double seconds;
        try (Rendering rendering = new Rendering(cluster)) {
            seconds = secondsToStream(cluster, Cluster.manifest(name, SPEC));
            if (name.equals(MODEL)) {
                rendered = rendering.manifests();
            }
        }
        cluster.delete();
        remove(cluster);
        return seconds;
    }

    /** No PostgresCluster has this name, so the operator leaves the objects alone. */
    private double plain(String name) {
        Cluster cluster = new Cluster(sandbox, name);
        double seconds = secondsToStream(cluster, rendered.replace(MODEL, name));
        remove(cluster);
        return seconds;
    }

    /** The clock stops when the last replica connected. Postgres knows when, so no polling interval blurs it. */
    private double secondsToStream(Cluster cluster, String manifests) {
        long applied = System.currentTimeMillis();
        sandbox.feed(manifests, "create", "-f", "-").ok();
        List<Pod> pods = Lab.await("two replicas of " + cluster.name() + " to stream")
                .until(
                        cluster::pods,
                        all -> all.stream().filter(TimeToReady::streams).count() == 2);
        LabInstance primary = pods.stream()
                .filter(pod -> !streams(pod))
                .map(pod ->
                        new LabInstance(sandbox, pod.getMetadata().getLabels().get("hugepg.io/instance")))
                .findFirst()
                .orElseThrow();
        String[] answer = primary.sql("""
                        select count(*), current_setting('huge_pages_status'), extract(epoch from max(backend_start))
                        from pg_stat_replication join pg_stat_ssl using (pid) where state = 'streaming' and ssl
                        """).split("\\|", -1);
        assertThat(answer).as("replicas on TLS, and huge pages").startsWith("2", "on");
        return Double.parseDouble(answer[2]) - applied / 1e3;
    }

    /** As Patroni says on the pod. */
    private static boolean streams(Pod pod) {
        return pod.getMetadata().getAnnotations().getOrDefault("status", "").contains("\"streaming\"");
    }

    private void remove(Cluster cluster) {
        String selector = "--selector=hugepg.io/cluster=" + cluster.name();
        sandbox.kubectl(
                        "delete",
                        "statefulsets,pods",
                        selector,
                        "--grace-period=1",
                        "--wait=false",
                        "--ignore-not-found")
                .ok();
        Lab.await("the pods of " + cluster.name() + " to end")
                .until(() -> cluster.pods().isEmpty());
    }
}
