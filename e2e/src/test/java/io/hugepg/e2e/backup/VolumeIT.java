package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The examples: backups to a shared volume, and restores from it. */
@Tag("ci")
@Tag("backup")
class VolumeIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aBackupAndItsWalAreRestoredAndNeverOverExistingData() {
        sandbox.example("backup-now.yaml", "shop");
        assertThat(Archives.await(sandbox, "before-migration", "Pending")
                        .conditions()
                        .toString())
                .contains("ClusterNotFound");
        Cluster shop = Archives.awaitHealthy(sandbox.example("backup-volume.yaml", "shop"));
        assertThat(Archives.await(sandbox, "before-migration", "Completed").backup())
                .isEqualTo(shop.status().backup().lastBackup());
        shop.sql("create table orders as select generate_series(1, 1000) as id");
        Archives.flush(shop);

        Cluster copy = sandbox.example("restore-volume.yaml", "copy").awaitReady();

        assertThat(copy.sql("select count(*) from orders; show huge_pages_status"))
                .isEqualTo("1000\non");
        assertThat(sandbox.client("copy-app")
                        .shell("psql \"$(<uri)\" -XAtc 'select current_user'")
                        .ok())
                .isEqualTo("app");
        copy.patch("restore: {time: '2026-01-01T00:00:00Z'}").await("Stalled", "True", "never overwrites");
        assertThat(copy.sql("select count(*) from orders")).isEqualTo("1000");

        sandbox.apply(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: never}, spec: {storageClassName: shard, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}");
        shop.patch("backup: {repository: {volume: {claimName: never}}}").await("Ready", "False", "has no volume");
    }
}
