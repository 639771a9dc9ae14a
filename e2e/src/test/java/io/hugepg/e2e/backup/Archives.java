package io.hugepg.e2e.backup;

import io.hugepg.api.PostgresBackup;
import io.hugepg.api.PostgresBackupStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;

/** What the suites do with a cluster's backups. */
public final class Archives {
    private Archives() {}

    public static Cluster awaitHealthy(Cluster cluster) {
        cluster.awaitReady().await("BackupHealthy", "True");
        return cluster;
    }

    public static void ask(Cluster cluster, String name, String type) {
        cluster.sandbox()
                .apply(
                        "apiVersion: hugepg.io/v1\nkind: PostgresBackup\nmetadata: {name: %s}\nspec: {cluster: %s, type: %s}"
                                .formatted(name, cluster.name(), type));
    }

    public static PostgresBackupStatus await(Sandbox sandbox, String name, String phase) {
        var backup = Lab.client()
                .resources(PostgresBackup.class)
                .inNamespace(sandbox.namespace())
                .withName(name);
        return Lab.await("backup " + name + " to be " + phase)
                .until(() -> backup.require().getStatus(), status -> phase.equals(status.phase()));
    }

    /** Waits until all that has been committed is in the repository. */
    public static void flush(Cluster cluster) {
        LabInstance primary = cluster.primary();
        String file = primary.sql("select pg_walfile_name(pg_switch_wal() - 1)");
        Lab.await(file + " to be archived")
                .until(() -> cluster.instances().stream()
                        .allMatch(instance -> instance.sql(
                                        "select count(*) from pg_ls_archive_statusdir() where name like '%.ready'")
                                .equals("0")));
    }
}
