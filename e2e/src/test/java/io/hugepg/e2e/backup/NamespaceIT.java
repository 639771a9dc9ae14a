package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hugepg.api.PostgresCluster;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the status says while a cluster is restored, is held by a quota, and goes with its namespace. */
@Tag("backup")
class NamespaceIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void noFalseAlarmIsRaisedFromARestoreToTheEndOfTheNamespace() {
        String repository = Store.repository(sandbox);
        String spec = "storage: {size: 1Gi}\ndeletionPolicy: Delete\nbackup: {repository: " + repository + "}\n";
        sandbox.kubectl("create", "quota", "none", "--hard=count/postgresbackups.hugepg.io=0")
                .ok();
        Cluster db = sandbox.cluster("db", spec + "postgres: {parameters: {max_wal_size: 4GB}}");
        db.await("BackupHealthy", "False", "RequestRefused");
        assertThat(db.awaitReady().events("WalExceedsVolume"))
                .singleElement()
                .asString()
                .contains("4Gi");
        sandbox.kubectl("delete", "quota", "none").ok();
        Archives.flush(Archives.awaitHealthy(db));
        db.delete();

        Set<String> reasons = ConcurrentHashMap.newKeySet();
        try (var unused = watchReasons(reasons)) {
            Archives.awaitHealthy(sandbox.cluster("db", spec + "instances: 2"));
            Lab.kubectl("delete", "namespace", sandbox.namespace(), "--wait=false")
                    .ok();
            // The namespace controller looks again after half the pods' grace period, or at its resync in 5 minutes.
            Lab.await("the namespace to go")
                    .atMost(Duration.ofMinutes(7))
                    .until(() -> Lab.client()
                                    .namespaces()
                                    .withName(sandbox.namespace())
                                    .get()
                            == null);
        }

        assertThat(reasons).contains("Starting", "Ready").doesNotContain("VolumesLost", "OperatorError", "Unreachable");
    }

    private SharedIndexInformer<PostgresCluster> watchReasons(Set<String> reasons) {
        return Lab.client()
                .resources(PostgresCluster.class)
                .inNamespace(sandbox.namespace())
                .inform(new ResourceEventHandler<>() {
                    @Override
                    public void onAdd(PostgresCluster cluster) {}

                    @Override
                    public void onUpdate(PostgresCluster before, PostgresCluster now) {
                        if (now.getStatus().conditions() != null) {
                            now.getStatus().conditions().forEach(condition -> reasons.add(condition.reason()));
                        }
                    }

                    @Override
                    public void onDelete(PostgresCluster cluster, boolean unknown) {}
                });
    }
}
