package io.hugepg.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The pods of the release get this operator's fixes against data loss without a restart. */
@Tag("upgrade")
class RunningClusterIT {

    private static final String IN_RECOVERY = "select pg_is_in_recovery()";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
        Release.upgrade();
    }

    @Test
    void itIsNotRestartedAndKeepsItsSlotsFailsOverAtAnyLagAndRefusesAStaleLeader() {
        Release.install();
        Cluster db = Archives.awaitHealthy(sandbox.cluster("db", """
                instances: 2
                storage: {size: 64Gi}
                postgres: {parameters: {wal_level: logical, pg_stat_statements.track: all}}
                backup: {repository: %s}
                """.formatted(Store.repository(sandbox))));
        assertThat(db.condition("Redundant"))
                .as("a condition that the release lacks")
                .isEmpty();
        Writer writer = Writer.start(db);
        db.sql(
                "select pg_create_logical_replication_slot('feed', 'test_decoding'); create table orders as select generate_series(1, 100) as id");
        Map<String, String> before = db.incarnations();
        String stanza = db.status().backup().stanza();

        Release.upgrade();

        db.await("SlotsHealthy", "True", "Healthy");
        db.await("Ready", "True", "wait for a restart");
        assertThat(Archives.awaitHealthy(db).incarnations()).isEqualTo(before);
        assertThat(db.status().backup().stanza()).isEqualTo(stanza);
        assertThat(db.status().instances())
                .allSatisfy(instance -> assertThat(instance.awaitsRestart())
                        .contains(
                                "safe rewinds",
                                "max_wal_size = 4GB",
                                "shared_preload_libraries = pg_stat_statements,pg_prewarm"));

        // Both containers are still the release's.
        LabInstance first = db.primary();
        LabInstance second = db.replicas().get(0);
        String node = first.node();
        second.signal("STOP", "walreceive[r]");
        first.sql("begin; create table bulk as select generate_series(1, 600000); select pg_sleep(3); rollback");
        Lab.run("stop", node).ok();
        second.signal("CONT", "walreceive[r]");
        second.awaitSql(IN_RECOVERY, "f");
        writer.assertNothingLost();
        assertThat(
                        second.sql(
                                "select count(*) from pg_logical_slot_peek_changes('feed', null, null) where data like '%orders: INSERT%'"))
                .isEqualTo("100");

        String secondNode = second.node();
        Lab.run("stop", secondNode).ok();
        Lab.run("start", node).ok();
        first.awaitSql(IN_RECOVERY, "t");
        sandbox.kubectl("delete", "configmap", "db-sync").ok();
        db.await("Ready", "False", "LeaderUnknown");
        Lab.await("the stale copy to stay a replica")
                .during(Duration.ofSeconds(35))
                .until(() -> first.sql(IN_RECOVERY).equals("t"));
        Lab.run("start", secondNode).ok();

        db.awaitStreaming().annotate("restart", "now");
        Lab.await("the rollout")
                .atMost(Duration.ofMinutes(4))
                .until(() -> db.status().instances().stream()
                        .allMatch(instance -> instance.ready() && instance.awaitsRestart() == null));
        assertThat(db.awaitReady().sql("show max_wal_size; show shared_preload_libraries"))
                .isEqualTo("4GB\npg_stat_statements,pg_prewarm");
        writer.assertNothingLost();
    }
}
