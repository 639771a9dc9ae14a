package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Writer;

/** What is done to a cluster of three under load. Each returns once its cause is gone, and mends nothing. */
record Upsets(Cluster db, Writer writer, Backlog backlog) {
    void resize(String buffers) {
        Steps.settle(db.patch("postgres: {parameters: {shared_buffers: %s}}".formatted(buffers)));
        assertThat(db.instances())
                .allSatisfy(instance ->
                        assertThat(instance.sql("show shared_buffers")).isEqualTo(buffers));
    }

    void switchOver() {
        LabInstance replica = db.replicas().get(0);
        db.annotate("switchover", replica.name());
        HeavyBackups.patiently(replica.name() + " to lead")
                .failFast(
                        "It was refused", () -> !db.events("SwitchoverRefused").isEmpty())
                .until(() -> replica.name().equals(db.status().primary()));
    }

    /** The node stays off until another instance takes writes. */
    void powerOffThePrimary() {
        LabInstance old = db.primary();
        String node = old.node();
        Lab.run("stop", node).ok();
        try {
            HeavyBackups.patiently("a failover")
                    .until(() -> db.status().primary(), primary -> primary != null && !primary.equals(old.name()));
            writer.awaitProgress();
        } finally {
            Lab.run("start", node).ok();
        }
    }

    /** It stays away until the primary has dropped the WAL that it would stream next. */
    void keepAReplicaAway() {
        LabInstance replica = db.replicas().get(0);
        String node = replica.node();
        Lab.kubectl("cordon", node).ok();
        try {
            db.sandbox().kubectl("delete", "pod", replica.podName()).ok();
            String needed = db.sql("select right(pg_walfile_name(pg_current_wal_lsn()), 16)");
            String gone = "select min(right(name, 16)) > '%s' from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$'"
                    .formatted(needed);
            HeavyBackups.patiently("the primary to drop the WAL that " + replica.name() + " needs")
                    .until(() -> db.sql(gone).equals("t"));
        } finally {
            Lab.kubectl("uncordon", node).ok();
        }
    }

    void takeTheStoreAway() {
        Lab.run("stop", "s3").ok();
        try {
            backlog.await("to grow", files -> files >= Steps.BOUND / 2);
            db.await("BackupHealthy", "False");
            writer.awaitProgress();
        } finally {
            Store.start();
        }
        HeavyBackups.awaitHealthy(db);
    }
}
