package io.hugepg.e2e.standby;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Guide;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A standby whose source crashes, is powered off, or is hibernated. */
@Tag("standby")
class LostSourceIT {
    private static final Guide DISASTER = new Guide("disaster.md");
    private static final String BY_STREAMING = "{sourceSecret: east}";
    private static final String ON = "scheduling: {nodeSelector: {kubernetes.io/hostname: %s}}";

    @RegisterExtension
    final Sandbox eastern = new Sandbox();

    @RegisterExtension
    final Sandbox western = new Sandbox();

    private final Regions regions = new Regions(eastern, western);

    @Test
    void aPromotionHasAllThatWasStreamedOrArchivedAndTheOldPrimaryKeepsTheRest() {
        Cluster east = regions.startEast(ON.formatted("node1"));
        Writer writer = Writer.start(east);
        Cluster west =
                regions.startWest(ON.formatted("node2") + "\nhugePages: {policy: Disabled}", UnaryOperator.identity());
        west.await("Following", "True", "Streaming");
        List<Cluster> oneWay = List.of(
                regions.plainStandby("reading", ON.formatted("node2"), regions.byRepository()),
                regions.plainStandby("streaming", ON.formatted("node2"), BY_STREAMING));
        // A source gives one in its repository every 30 s.
        Lab.await("a sign of life")
                .during(Duration.ofSeconds(45))
                .until(() -> oneWay.stream()
                        .allMatch(it -> it.sql("select pg_is_in_recovery()").equals("t")));
        Regions.assertHas(west, writer);
        west.primary().signal("STOP", "^pgbouncer");
        east.sql("create table archived ()");
        List<String> safe = writer.acknowledged();
        Archives.flush(east);
        east.sql("create table neither ()");

        try {
            Lab.run("stop", "node1").ok();
            west.primary().signal("KILL", "^pgbouncer");
            oneWay.forEach(standby -> standby.patch("standby: null"));
            regions.run(DISASTER.under("Promote a standby").subList(1, 2));

            assertThat(Regions.missing(west, writer, safe)).isEmpty();
            assertThat(west.sql("select pg_is_in_recovery(), to_regclass('archived'), to_regclass('neither')"))
                    .isEqualTo("f|archived|");
            west.await("BackupHealthy", "True");
            oneWay.forEach(standby -> standby.primary().awaitSql("select pg_is_in_recovery()", "f"));
        } finally {
            Lab.heal();
        }

        east.patch("standby: {sourceSecret: west, repository: %s}".formatted(Regions.repository(western)));
        east.await("Following", "False", "has forked");
        assertThat(east.sql("select pg_is_in_recovery(), to_regclass('neither')"))
                .isEqualTo("t|neither");
    }

    @Test
    void byStreamingAloneItIsRewoundAfterACrashAndPromotedOnRequest() {
        Cluster east = regions.startEast("instances: 2");
        Writer writer = Writer.start(east);
        Cluster west = regions.startWest("instances: 2", block -> block.replaceFirst(" {4}repository: .*\n", ""));
        west.await("Following", "True", "Streaming");
        crashAheadOfItsReplica(east, west, "unseen");

        east.sql("create table since ()");
        west.instances()
                .forEach(instance -> instance.awaitSql("select to_regclass('unseen'), to_regclass('since')", "|since"));
        Regions.assertHas(west.awaitReady(), writer);

        west.patch("standby: null").await("Ready", "False", "has taken writes since");
        List<String> before = writer.acknowledged();
        regions.run(DISASTER.under("Promote a standby").subList(2, 3));

        assertThat(west.sql("select pg_is_in_recovery()")).isEqualTo("f");
        assertThat(Regions.missing(west, writer, before.subList(0, before.size() / 2)))
                .isEmpty();
        west.await("Redundant", "True");
        east.primary()
                .awaitSql("select count(*) from pg_replication_slots where slot_name like 'hugepg_standby%'", "0");
    }

    @Test
    void withNoRightToBeRewoundItStillServesAndCanBePromoted() {
        Cluster east = regions.startEast("instances: 2");
        Cluster west = regions.startWest("", block -> block.contains("grant execute") ? "" : block);
        LabInstance only = west.primary();

        crashAheadOfItsReplica(east, west, "kept");

        Lab.await("the rewind to fail").until(() -> only.log().contains("permission denied"));
        west.await("Following", "False", "has forked");
        only.awaitSql("select to_regclass('kept')", "kept");
        // A history that was offered to Postgres in error would keep it from starting.
        only.shell(
                        "cd /tmp/standby; touch 00000009.history; while [ -e 00000009.history ]; do ((SECONDS < 30)); sleep 0.2; done")
                .ok();
        west.patch("standby: null").await("Ready", "False", "has taken writes since");
        assertThat(west.annotate("promote", "1").awaitReady().sql("select pg_is_in_recovery()"))
                .isEqualTo("f");
    }

    @Test
    void aHibernatedSourceIsNotTakenForALostOne() {
        Cluster east = regions.startEast("");
        Cluster streaming = regions.startWest("", block -> block.replaceFirst(" {4}repository: .*\n", ""));
        streaming.await("Following", "True", "Streaming");
        Cluster reading = regions.plainStandby("reading", "", regions.byRepository());
        Cluster absent = regions.plainStandby("absent", "", BY_STREAMING);
        absent.patch("hibernate: true").await("Ready", "False", "Hibernated");
        east.patch("hibernate: true").await("Ready", "False", "Hibernated");

        absent.patch("hibernate: false\nstandby: null");
        List<Cluster> standbys = List.of(streaming, reading);
        standbys.forEach(standby -> standby.patch("standby: null"));
        for (Cluster standby : standbys) {
            standby.await("Ready", "False", "shut down in good order");
            assertThat(standby.sql("select pg_is_in_recovery()")).isEqualTo("t");
        }
        absent.await("Ready", "False", "out of touch when the silence began");
        assertThat(absent.sql("select pg_is_in_recovery()")).isEqualTo("t");
        assertThat(reading.annotate("promote", "1").awaitReady().sql("select pg_is_in_recovery()"))
                .isEqualTo("f");
    }

    private static void crashAheadOfItsReplica(Cluster east, Cluster west, String table) {
        west.await("Following", "True", "Streaming");
        LabInstance crashing = east.primary();
        LabInstance successor = east.replicas().get(0);
        successor.awaitSql(
                "select count(*) from pg_replication_slots where slot_name like 'hugepg_standby%'",
                crashing.sql("select count(*) from pg_replication_slots where slot_name like 'hugepg_standby%'"));
        crashing.shell("""
        kill -STOP $(psql -XAtc "select pid from pg_stat_replication where sync_state <> 'async'")
        PGOPTIONS='-c synchronous_commit=local' psql -Xc 'create table %s ()'
        """.formatted(table)).ok();
        west.primary().awaitSql("select to_regclass('%s')".formatted(table), table);
        Lab.signal(crashing.pod(), "KILL").ok();
        east.awaitPrimary(successor);
    }
}
