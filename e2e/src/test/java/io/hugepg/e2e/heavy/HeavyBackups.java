package io.hugepg.e2e.heavy;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;

/** Backups and restores of several clusters in one sandbox, with the patience that a busy machine needs. */
public final class HeavyBackups {
    /** The part of a spec that takes no huge pages, and keeps off the nodes that faults hit. */
    static final String ASIDE =
            "hugePages: {policy: Disabled}\nscheduling: {nodeSelector: {kubernetes.io/hostname: node4}}\n";

    private HeavyBackups() {}

    /** An encrypted repository on the lab's S3 server, under a path of that cluster's own. */
    public static String repository(Sandbox sandbox, String cluster) {
        sandbox.secret("store", Store.start());
        return "{s3: {endpoint: '%s', bucket: backups, credentialsSecret: store, caSecret: store}, encryptionSecret: store, path: /%s/%s}"
                .formatted(Store.ENDPOINT, sandbox.namespace(), cluster);
    }

    public static void awaitHealthy(Cluster cluster) {
        patiently("BackupHealthy of " + cluster.name()).until(() -> HealthWatch.holds(cluster, "BackupHealthy"));
    }

    static void takeFull(Cluster cluster, String name) {
        Archives.ask(cluster, name, "Full");
        String phase = patiently("the backup " + name)
                .until(
                        () -> cluster.sandbox()
                                .kubectl("get", "hpgb", name, "-o", "jsonpath={.status.phase}")
                                .ok(),
                        now -> now.equals("Completed") || now.equals("Failed"));
        if (phase.equals("Failed")) {
            throw new AssertionError(
                    cluster.sandbox().kubectl("get", "hpgb", name, "-o", "yaml").ok());
        }
    }

    /** Restores into a new cluster of one instance, up to a time or else all, and waits until it is Ready. */
    public static Cluster restore(Cluster source, String size, Optional<String> time) {
        String target = time.map(it -> "time: '" + it + "', ").orElse("");
        Cluster copy = source.sandbox()
                .cluster(
                        source.name() + "-copy",
                        ASIDE
                                + "storage: {size: %s}\nrestore: {%srepository: %s}"
                                        .formatted(size, target, repository(source.sandbox(), source.name())));
        patiently(copy.name() + " to be restored")
                .failFast("It is Stalled", () -> HealthWatch.holds(copy, "Stalled"))
                .until(() -> HealthWatch.holds(copy, "Ready"));
        return copy;
    }

    static ConditionFactory patiently(String what) {
        return Lab.await(what).atMost(Duration.ofMinutes(10)).pollInterval(Duration.ofSeconds(2));
    }
}
