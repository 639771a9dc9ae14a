package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Users' replication slots are their data. */
@Tag("ha")
class SlotsIT {
    private static final String LOGICAL = """
            instances: 2
            storage: {size: 4Gi}
            postgres: {parameters: {wal_level: logical, wal_keep_size: 16MB, max_wal_size: 48MB, min_wal_size: 32MB}}
            """;
    private static final String SLOTS =
            "select string_agg(slot_name, ' ' order by slot_name) from pg_replication_slots";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
    }

    @Test
    @Tag("ci")
    void idleSlotsOfEveryKindOutliveACrashAndReachANewReplicaAndADroppedOneStaysDropped() {
        Cluster db = sandbox.cluster("db", LOGICAL).awaitReady();
        db.sql("""
                create table orders (id int);
                select pg_create_logical_replication_slot('plain', 'test_decoding');
                select pg_create_logical_replication_slot('marked', 'test_decoding', failover => true);
                select pg_create_logical_replication_slot('doomed', 'test_decoding');
                select pg_create_physical_replication_slot('standby', true);
                insert into orders select generate_series(1, 500);
                alter table orders add note text;
                vacuum pg_attribute;
                """);
        db.primary().writeWal(8);
        db.await("SlotsHealthy", "True", "Healthy");
        db.primary().shell("kill -9 $(head -n 1 $PGDATA/postmaster.pid)").ok();
        db.awaitStreaming().patch("instances: 3").awaitReady();

        LabInstance third = new LabInstance(sandbox, "db-3");
        db.switchOverTo(third)
                .sql("insert into orders select generate_series(501, 1000); select pg_drop_replication_slot('doomed')");
        db.patch("instances: 2").awaitReady().switchOverTo(new LabInstance(sandbox, "db-1"));

        db.primary().awaitSql(SLOTS, "db_3_0 marked plain standby");
        third.awaitSql(SLOTS, "db_1_0 marked plain standby");
        for (String slot : List.of("plain", "marked")) {
            assertThat(db.sql("select count(*) from pg_logical_slot_peek_changes('" + slot
                            + "', null, null) where data like '%INSERT%'"))
                    .isEqualTo("1000");
        }

        db.patch("postgres: {parameters: {max_slot_wal_keep_size: 512MB}}")
                .awaitReady()
                .primary()
                .writeWal(12);
        db.annotate("restrat", "1").await("SlotsHealthy", "False", "SlotLagging");
        assertThat(db.status().slots())
                .anyMatch(slot -> slot.name().equals("plain") && slot.capPercent() >= 50 && slot.capPercent() < 100);
        assertThat(Operator.get("/metrics")).containsPattern("hugepg_cluster_slot_cap_ratio\\{.*slot=\"plain\"");
        Lab.await("the Event for the mistyped annotation")
                .untilAsserted(() -> assertThat(db.events("UnknownAnnotation"))
                        .singleElement()
                        .asString()
                        .contains("hugepg.io/restart"));
    }

    @Test
    void readersMissNothingThroughASwitchoverAndAFailoverWithTheOperatorStopped() {
        Cluster db = sandbox.cluster(
                "db", LOGICAL + "roles: [{name: feed, login: true, replication: true, memberOf: [pg_read_all_data]}]");
        LabInstance subscriber = sandbox.cluster(
                        "sub",
                        "storage: {size: 1Gi}\nhugePages: {policy: Disabled}\nscheduling: {nodeSelector: {kubernetes.io/hostname: node4}}")
                .awaitReady()
                .primary();
        Writer writer = Writer.start(db.awaitReady());
        String uri = writer.pod()
                        .sandbox()
                        .kubectl("get", "secret", "db-role-feed", "-o", "go-template={{.data.uri | base64decode}}")
                        .ok()
                + "&connect_timeout=2";
        db.sql("\\connect app\ncreate publication everything for table written");
        subscriber.sql("create table written (writer text, number int);\ncreate subscription copy connection '" + uri
                + "' publication everything;\nalter subscription copy connection '" + uri
                + "&keepalives_idle=2&keepalives_interval=1&keepalives_count=3&tcp_user_timeout=5000'");
        subscriber
                .shell("pg_recvlogical --dbname='" + uri + "' --slot=stream --plugin=test_decoding --create-slot")
                .ok();
        int before = writer.awaitProgress().acknowledged().size();
        subscriber.background(
                "until pg_recvlogical --dbname='" + uri
                        + "&keepalives_idle=2&keepalives_interval=1&keepalives_count=3&tcp_user_timeout=5000' --slot=stream --start --no-loop --fsync-interval=1 --status-interval=1 --file=/tmp/changes; do sleep 1; done");

        LabInstance first = db.primary();
        LabInstance second = db.replicas().get(0);
        db.switchOverTo(second).await("SlotsHealthy", "True", "Healthy");
        String node = second.node();
        Operator.whileStopped(() -> {
            // A reader that was sent what the replica has not got would end with a row too many.
            first.signal("STOP", "walreceive[r]");
            second.sql(
                    "\\connect app\nset synchronous_commit = off; insert into written select 'ahead', generate_series(1, 300000); select pg_sleep(2)");
            Lab.run("stop", node).ok();
            first.signal("KILL", "walreceive[r]");
            first.awaitSql("select pg_is_in_recovery()", "f");
            writer.awaitProgress();
        });
        Lab.run("start", node).ok();
        db.awaitStreaming().awaitPrimary(first);
        writer.assertNothingLost();

        List<String> acknowledged = writer.acknowledged();
        first.sql("\\connect app\nrevoke insert on written from app");
        String sum = "select count(*), sum(hashtext(writer || number)) from written";
        Lab.await("the subscriber to have the primary's rows")
                .untilAsserted(() -> assertThat(subscriber.sql(sum)).isEqualTo(first.sql("\\connect app\n" + sum)));
        Lab.await("pg_recvlogical to have every row")
                .untilAsserted(() -> assertThat(subscriber
                                .shell("grep -oP 'number.integer.:\\K[0-9]+' /tmp/changes")
                                .ok()
                                .lines())
                        .containsAll(acknowledged.subList(before, acknowledged.size())));
    }

    @Test
    void aReaderConfirmsNoCommitInPlaceOfAReplica() {
        Cluster db =
                sandbox.cluster("db", LOGICAL + "durability: StrictSynchronous").awaitReady();
        LabInstance primary = db.primary();
        primary.sql(
                "create table orders (id int); select pg_create_logical_replication_slot('feed', 'test_decoding', failover => true)");
        primary.background(
                "pg_recvlogical --dbname=postgres --slot=feed --start --fsync-interval=1 --status-interval=1 --file=/tmp/changes");
        db.await("SlotsHealthy", "True", "Healthy");

        db.replicas().get(0).whileAway(() -> {
            primary.awaitSql("show synchronous_standby_names", "ANY 1 (*)");
            assertThat(primary.shell("sleep 3; timeout 8 psql -c 'insert into orders values (1)'")
                            .exit())
                    .as("the status of a commit that is never acknowledged")
                    .isEqualTo(124);
        });

        Lab.await("the reader to go on")
                .until(() -> primary.shell("grep -q INSERT /tmp/changes").exit() == 0);
    }

    @Test
    void aReplicaThatHasRemovedTheWalOfASlotIsRestartedForIt() {
        Cluster db = sandbox.cluster("db", LOGICAL).awaitReady();
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        replica.signal("STOP", "keeper[.]py");
        primary.sql(
                "create table orders (id int); select pg_create_logical_replication_slot('feed', 'test_decoding'); select pg_create_physical_replication_slot('standby', true); insert into orders values (1)");
        String start = primary.sql("select min(pg_walfile_name(restart_lsn)) from pg_replication_slots");
        Lab.await("the replica to remove " + start).until(() -> {
            primary.writeWal(2);
            return replica.sql("checkpoint; select min(name) > '" + start
                            + "' from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$'")
                    .equals("t");
        });
        replica.signal("CONT", "keeper[.]py");

        db.switchOverTo(replica);

        assertThat(db.events("Restart")).singleElement().asString().contains("replication slot");
        assertThat(
                        replica.sql(
                                "select count(*) from pg_logical_slot_peek_changes('feed', null, null) where data like '%INSERT%'"))
                .isEqualTo("1");
        replica.shell(
                        "mkdir /tmp/wal; pg_receivewal --slot=standby --directory=/tmp/wal --no-loop --endpos=$(psql -XAtc 'select pg_current_wal_lsn() - 64'); test -e /tmp/wal/"
                                + start)
                .ok();
    }
}
