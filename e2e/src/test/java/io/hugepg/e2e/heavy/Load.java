package io.hugepg.e2e.heavy;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A script that uses a cluster's Service until it is stopped. Its pod is on node4, which no fault hits, and it signs in
 * as a role whose password no fault changes.
 */
public record Load(Cluster cluster, String pod) {
    /** For the cluster's {@code spec.roles}. */
    public static final String ROLE = "{name: loader, login: true, memberOf: [pg_monitor], passwordSecret: password}";

    /** Fills the table {@code bulk} and empties it again, over and over. Each batch leaves a row in {@code batches}. */
    public static Load bulk(Cluster cluster, int rows, Duration pause, int batches) {
        App.sql(cluster.primary(), """
                create table bulk (number int, filler text);
                create table batches (loaded timestamptz);
                grant all on bulk, batches to loader;
                """);
        return start(cluster, "bulk", "ROWS=%d PAUSE=%d BATCHES=%d".formatted(rows, pause.toSeconds(), batches));
    }

    static Load pgbench(Cluster cluster) {
        App.sql(
                cluster.primary(),
                "grant all on pgbench_accounts, pgbench_branches, pgbench_tellers, pgbench_history to loader");
        return start(cluster, "pgbench", "");
    }

    /** Runs {@code load/SCRIPT.sh} of the resources, after these assignments. */
    static Load start(Cluster cluster, String script, String variables) {
        String pod = script + "-" + cluster.name();
        String text = "CONNECTION='%s' %s\n%s"
                .formatted(
                        App.connection(cluster, "loader"),
                        variables,
                        Lab.read("e2e/src/test/resources/load/" + script + ".sh"));
        cluster.sandbox().secret(pod, Map.of("script", text));
        cluster.sandbox().apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %1$s}
                spec:
                  nodeName: node4
                  tolerations: [{operator: Exists}]
                  automountServiceAccountToken: false
                  terminationGracePeriodSeconds: 1
                  securityContext: {runAsNonRoot: true, runAsUser: 999, seccompProfile: {type: RuntimeDefault}}
                  containers:
                  - name: load
                    image: %2$s
                    command: [bash, /load/script]
                    resources: {requests: {cpu: 50m}}
                    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                    volumeMounts: [{name: load, mountPath: /load}]
                  volumes: [{name: load, secret: {secretName: %1$s}}]
                """.formatted(pod, Lab.POSTGRES_IMAGE));
        cluster.sandbox()
                .kubectl("wait", "--for=condition=Ready", "pod/" + pod, "--timeout=3m")
                .ok();
        return new Load(cluster, pod);
    }

    List<String> output() {
        return cluster.sandbox().kubectl("logs", pod).ok().lines().toList();
    }

    public void stop() {
        cluster.sandbox().kubectl("delete", "pod", pod).ok();
    }
}
