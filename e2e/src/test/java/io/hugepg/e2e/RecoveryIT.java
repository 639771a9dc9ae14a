package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A cluster of the least size, through mistakes that people make. */
@Tag("ci")
class RecoveryIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @Test
    void aClusterDeletedWhileItStartsGivesItsPagesBack() {
        Cluster cluster = sandbox.cluster("brief", "storage: {size: 256Mi}");
        Lab.await("a container to start")
                .until(() -> cluster.pods().stream()
                        .anyMatch(pod -> "Running".equals(pod.getStatus().getPhase())));

        cluster.delete();

        Lab.await("the pod to go")
                .untilAsserted(() -> assertThat(cluster.pods()).isEmpty());
        sandbox.kubectl("delete", "pvc", "brief-1").ok();
    }

    @Test
    void aMistypedClassIsMendedInTheSpecAndLostVolumesAreNeverReplacedByEmptyOnes() {
        Cluster cluster = sandbox.cluster("tiny", """
                storage: {size: 256Mi, storageClassName: fsat}
                resources: {limits: {memory: 128Mi}}
                hugePages: {addToMemoryLimit: false}
                """);
        cluster.awaitPod();
        cluster.patch("storage: {storageClassName: null}").awaitReady();

        sandbox.kubectl("delete", "pvc", "tiny-1", "--wait=false").ok();
        sandbox.kubectl("delete", "pod", "tiny-1-0").ok();

        assertThat(cluster.await("Ready", "False", "is gone").reason()).isEqualTo("VolumesLost");
        assertThat(sandbox.kubectl("get", "pvc", "-o", "name").ok()).doesNotContain("tiny");
    }

    @Test
    void aSingleInstanceKeepsItsUnloggedRowsThroughARestart() {
        Cluster cluster = sandbox.cluster("single", "storage: {size: 256Mi}").awaitReady();
        LabInstance only = cluster.primary();
        only.sql("create unlogged table scratch as select 'kept'");

        sandbox.kubectl("delete", "pod", only.podName()).ok();

        only.awaitSql("select not pg_is_in_recovery()", "t");
        assertThat(cluster.awaitReady().sql("table scratch")).isEqualTo("kept");
        cluster.delete();
        sandbox.kubectl("delete", "pvc", only.name()).ok();
    }
}
