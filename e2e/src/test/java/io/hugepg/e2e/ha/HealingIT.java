package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replicas that cannot follow come back with nobody asking. */
@Tag("ha")
class HealingIT {
    private static final String TWO = """
            instances: 2
            storage: {size: 1Gi}
            postgres: {parameters: {wal_keep_size: 16MB, max_wal_size: 32MB, min_wal_size: 32MB, max_slot_wal_keep_size: 64MB, archive_timeout: 5s}}
            """;
    private static final String SLOTS =
            "select string_agg(slot_name || ' ' || active || ' ' || (invalidation_reason is null), ', ') from pg_replication_slots";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
    }

    @Test
    @Tag("ci")
    void aReplicaPastTheWalCapCatchesUpFromTheArchive() {
        Cluster db = Archives.awaitHealthy(
                sandbox.cluster("db", TWO + "backup: {repository: " + Store.repository(sandbox) + "}"));
        LabInstance replica = leaveBehind(db);

        replica.awaitSql("select count(*) from orders", "1000");
        db.awaitStreaming().primary().awaitSql(SLOTS, "db_2_0 true true");
        assertThat(replica.log()).contains("restored log file");
        assertThat(db.events("Rebuilding")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Synchronous", "StrictSynchronous"})
    void withNoArchiveItLeavesTheServiceAndIsRebuilt(String durability) {
        Cluster db = sandbox.cluster("db", TWO + "durability: " + durability).awaitReady();
        LabInstance replica = leaveBehind(db);

        db.await("Ready", "False", "WalLost");
        assertThat(replica.sql("select to_regclass('orders') is null")).isEqualTo("t");
        assertThat(sandbox.kubectl(
                                "get",
                                "endpointslices",
                                "--selector=kubernetes.io/service-name=db-ro",
                                "-o",
                                "jsonpath={..conditions.ready}")
                        .ok())
                .isEqualTo("false");

        replica.awaitSql("select count(*) from orders", "1000");
        db.awaitStreaming().primary().awaitSql(SLOTS, replica.podName().replace('-', '_') + " true true");
        assertThat(db.events("Rebuilding")).singleElement().asString().contains("WAL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"global/pg_control", "pg_logical/replorigin_checkpoint"})
    void aReplicaWithACorruptFileIsRebuilt(String file) {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        LabInstance replica = db.replicas().get(0);
        db.sql("create table orders as select generate_series(1, 1000)");

        replica.shell("head -c 8192 /dev/urandom >$PGDATA/" + file + "; kill -9 $(head -n 1 $PGDATA/postmaster.pid)")
                .ok();

        db.await("Ready", "False", "InstanceDamaged");
        replica.awaitSql("select count(*) from orders", "1000");
        assertThat(db.awaitReady().events("Rebuilding"))
                .singleElement()
                .asString()
                .contains("cannot be started");
    }

    @Test
    void aCopyThatIsKilledStartsAgainAndARewindThatIsKilledEndsInACopy() {
        Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady();
        LabInstance first = db.primary();
        LabInstance second = new LabInstance(sandbox, "db-2");
        first.shell("pgbench --initialize --quiet --scale 5").ok();

        first.background(freezeOnce("walsender.*sending backu[p]"));
        db.patch("instances: 2").await("Ready", "False", "is copying the primary's data");
        second.shell("kill -9 -1");
        first.signal("CONT", "walsende[r]");
        second.awaitSql("select count(*) from pgbench_accounts", "500000");
        db.awaitReady();

        first.diverge();
        first.background("until grep -qs 'need to copy' /tmp/rewind.log; do :; done; kill -9 -1");
        first.signal("KILL", "^postgre[s]");
        Lab.await("the rewind to be killed").until(() -> first.restarts() > 0);
        db.awaitStreaming();
        first.awaitSql("select count(*) from pgbench_accounts", "500000");
        assertThat(first.log()).contains("bootstrapped from leader");
    }

    @Test
    void aFormerPrimaryWhoseShutdownStalledRejoinsAnIdleDatabase() {
        Cluster db = Archives.awaitHealthy(
                sandbox.cluster("db", TWO + "backup: {repository: " + Store.repository(sandbox) + "}"));
        LabInstance first = db.primary();
        LabInstance second = db.replicas().get(0);
        first.sql("create table orders as select generate_series(1, 1000);"
                + "select pg_logical_emit_message(false, '', ''), pg_switch_wal();".repeat(14));
        String node = first.node();
        try {
            // After the checkpoint that comes first, the one of the shutdown stalls until the replica leads.
            first.background(
                    "until grep -q stopping $PGDATA/postmaster.pid; do :; done; pid=$(grep -lsa 'checkpointe[r]' /proc/[0-9]*/cmdline | cut -d/ -f3); kill -STOP $pid; sleep 35; kill -CONT $pid");
            Lab.kubectl("cordon", node).ok();
            sandbox.kubectl("delete", "pod", first.podName()).ok();
            second.awaitSql("select pg_is_in_recovery()", "f");
            second.awaitSql(
                    "do $$ begin perform pg_switch_wal(); end $$; select file_offset <= 40 from pg_walfile_name_offset(pg_current_wal_insert_lsn())",
                    "t");
        } finally {
            Lab.kubectl("uncordon", node).ok();
        }

        first.awaitSql("select count(*) from orders", "1000");
        db.awaitStreaming().awaitPrimary(second);
    }

    @Test
    void aRewindThatRunsOutOfSpaceEndsInACopyOnceTheVolumeGrows() {
        Cluster db = sandbox.cluster(
                        "db", "instances: 2\ndurability: Asynchronous\nstorage: {size: 512Mi, storageClassName: sized}")
                .awaitReady();
        LabInstance first = db.primary();
        LabInstance second = db.replicas().get(0);
        String node = first.node();
        first.diverge();
        first.shell("head -c 330M /dev/zero >${PGDATA%/*}/ballast").ok();
        Lab.run("stop", node).ok();
        second.awaitSql("select pg_is_in_recovery()", "f");
        second.shell("pgbench --initialize --quiet --scale 8").ok();
        Lab.run("start", node).ok();

        db.await("Ready", "False", "VolumeFull");
        first.psql("select 1").refusal();
        db.patch("storage: {size: 1Gi}");

        first.awaitSql("select count(*) from pgbench_accounts", "800000");
        assertThat(first.log()).contains("pg_rewind exit code=1", "bootstrapped from leader");
    }

    private static String freezeOnce(String pattern) {
        return "until pid=$(grep -lsaE '" + pattern
                + "' /proc/[0-9]*/cmdline | cut -d/ -f3) && [[ $pid ]]; do :; done; kill -STOP $pid";
    }

    /** Keeps the replica away until the primary has removed the WAL that it needs. */
    private static LabInstance leaveBehind(Cluster db) {
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        replica.whileAway(() -> {
            String needed = primary.sql(
                    "set synchronous_commit = local; create table orders as select generate_series(1, 1000); select pg_walfile_name(pg_current_wal_lsn())");
            Lab.await("the primary to remove " + needed).until(() -> {
                primary.writeWal(4);
                return primary.sql(
                                "select min(name) > '" + needed + "' from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$'")
                        .equals("t");
            });
        });
        return replica;
    }
}
