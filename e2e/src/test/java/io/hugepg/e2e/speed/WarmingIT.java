package io.hugepg.e2e.speed;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Replicas follow the primary's hot blocks by themselves. */
@Tag("speed")
class WarmingIT {
    private static final Duration PROMISED = Duration.ofMinutes(5);
    /** Each table takes 10,000 of the 16,384 buffers, so no two fit together. */
    private static final String TABLES = """
            create extension pg_buffercache;
            create database "Shop's";
            \\connect "Shop's"
            create table a (id int primary key, pad text) with (fillfactor = 10, autovacuum_enabled = off);
            insert into a select generate_series(1, 10000), repeat('x', 500);
            create table b (like a including indexes) with (fillfactor = 10, autovacuum_enabled = off);
            insert into b table a;
            vacuum freeze analyze;
            checkpoint;
            """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aReplicaFollowsBlocksThatAreOnlyReadAndSparesItsOwnReaders() {
        Cluster db = sandbox.cluster("db", "instances: 3\nstorage: {size: 2Gi}\nwarming: {readRate: 64Mi}")
                .awaitReady();
        LabInstance primary = db.primary();
        LabInstance idle = db.replicas().get(0);
        LabInstance serving = db.replicas().get(1);
        primary.sql(TABLES);
        String catalog = "\\connect \"Shop's\"\nselect count(*) from pg_proc; select count(*) from pg_extension";
        String installed = primary.sql(catalog);
        serving.awaitSql("\\connect \"Shop's\"\nselect count(*) from b", "10000");
        keepReading(serving, "b");

        keepReading(primary, "a");
        awaitHeld(idle, "a");
        Lab.await("warmth in the status and the metrics").untilAsserted(() -> {
            assertThat(warmth(db, idle)).isGreaterThan(90);
            assertThat(warmth(db, serving)).isBetween(1, 80);
            assertThat(Operator.get("/metrics"))
                    .containsPattern(
                            "hugepg_cluster_warmth_ratio\\{.*" + sandbox.namespace() + ".*replica=\"" + idle.name());
        });
        assertThat(warmth(db, primary)).isNull();
        assertThat(held(serving, "b")).isGreaterThan(9500);

        keepReading(primary, "b");
        awaitHeld(idle, "b");
        assertThat(primary.shell("ls /tmp/keeper/hot").ok()).contains(".difference");
        primary.awaitSql(catalog, installed);
        assertThat(db.instances())
                .allSatisfy(instance -> assertThat(instance.log()).doesNotContain("RuntimeError", "Traceback"));

        db.patch("warming: {continuous: false}");
        Lab.await("warming to end").atMost(PROMISED).until(() -> warmth(db, idle) == null);
    }

    @Test
    void warmingHoldsUpNeitherReplayNorADropAndWorksWithEveryConnectionTaken() {
        Cluster db = sandbox.cluster("db", """
                instances: 2
                storage: {size: 2Gi}
                warming: {readRate: 2Mi}
                postgres: {parameters: {max_connections: 25, max_standby_streaming_delay: -1, log_recovery_conflict_waits: on, deadlock_timeout: 500ms}}
                """).awaitReady();
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        primary.sql(TABLES);
        replica.awaitSql("\\connect \"Shop's\"\nselect count(*) from b", "10000");
        primary.sql("\\connect \"Shop's\"\nset enable_seqscan = off; set enable_bitmapscan = off;"
                + "select count(pad) from b where id > 0;".repeat(3));
        replica.sql("select count(pg_buffercache_evict(bufferid)) from pg_buffercache");
        primary.background("for i in {1..60}; do psql -c 'select pg_sleep(600)' & sleep 0.05; done");
        Lab.await("every connection to be taken")
                .until(() -> primary.psql("select 1").err().contains("too many clients"));

        Lab.await("loading to be under way").atMost(Duration.ofMinutes(2)).until(() -> held(replica, "b") > 500);
        primary.signal("INT", "^psq[l]");
        primary.awaitSql("select 1", "1");
        primary.sql(
                "\\connect \"Shop's\"\nset lock_timeout = '1s'; truncate a; alter table b add c int;\n\\connect postgres\ndrop database \"Shop's\"");

        replica.awaitSql("select count(*) from pg_database where datname like 'Shop%'", "0");
        assertThat(replica.log()).doesNotContain("recovery still waiting");
        Lab.await("warming to carry on")
                .atMost(PROMISED)
                .until(() -> warmth(db, replica), percent -> percent != null && percent > 90);
    }

    @Test
    void aPoolThatIsSpreadOverMoreExtentsThanFitInMemoryIsListedWhole() {
        Cluster db = sandbox.cluster("db", "storage: {size: 2Gi}\npostgres: {parameters: {shared_buffers: 256MB}}")
                .awaitReady();
        db.sql(TABLES);

        String counts = db.primary().shell("""
                cd /etc/hugepg/patroni; HUGEPG_POD=$PATRONI_NAME python3 -B - <<'PYTHON'
                import blockset, pool, wire
                pool.MOST_EXTENTS = 8
                session = wire.Session()
                shop = session.row("select oid::int8 from pg_database where datname like 'Shop%'")["oid"]
                extents = [extent for extent in pool.Pool(session).blocks(0) if blockset.fork_of(extent[0]).database == shop]
                assert len(extents) > 24 and extents == sorted(extents)
                print(blockset.count(extents), session.run(f"select count(*) from public.pg_buffercache where reldatabase = {shop}")[0][0])
                PYTHON
                """).ok();

        assertThat(counts).matches("([1-9]\\d{3,}) \\1");
    }

    /** Through the index, since a scan of a large table would stay in a small ring of buffers. */
    private static void keepReading(LabInstance instance, String table) {
        instance.shell(
                        "echo 'set enable_seqscan = off; set enable_bitmapscan = off; select count(pad) from %s where id > 0' >/tmp/read.sql"
                                .formatted(table))
                .ok();
        instance.background(
                "flock -n /tmp/reading -c \"while sleep 0.5; do psql -Xq -o /dev/null -f /tmp/read.sql -d \\\"Shop's\\\"; done\"");
    }

    private static void awaitHeld(LabInstance replica, String table) {
        Lab.await(replica.name() + " to hold " + table)
                .atMost(PROMISED)
                .pollInterval(Duration.ofSeconds(5))
                .until(() -> held(replica, table) > 9500);
    }

    private static long held(LabInstance instance, String table) {
        return Long.parseLong(instance.sql("""
                \\connect "Shop's"
                select pg_relation_filenode('%s') as file \\gset
                \\connect postgres
                select count(*) from pg_buffercache where relfilenode = :file
                """.formatted(table)));
    }

    private static @Nullable Integer warmth(Cluster cluster, LabInstance instance) {
        return cluster.status().instances().stream()
                .filter(it -> it.name().equals(instance.name()))
                .findFirst()
                .orElseThrow()
                .warmth();
    }
}
