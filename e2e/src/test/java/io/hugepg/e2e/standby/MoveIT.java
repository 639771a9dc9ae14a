package io.hugepg.e2e.standby;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Planned moves between two regions. */
@Tag("standby")
class MoveIT {
    private static final String MARK = "/var/lib/postgresql/data/pgdata/mark";

    @RegisterExtension
    final Sandbox eastern = new Sandbox();

    @RegisterExtension
    final Sandbox western = new Sandbox();

    private final Regions regions = new Regions(eastern, western);

    @Test
    void theGuidesMoveThereAndBackLosesNoRow() {
        Cluster east = regions.startEast("instances: 2\npooler: {instances: 1}");
        Writer first = Writer.start(east);
        Cluster west = regions.startWest("hugePages: {size: 1Gi}", UnaryOperator.identity());
        west.patch("postgres: {parameters: {max_connections: 300}}").awaitReady();
        west.await("Following", "True", "Streaming");
        assertThat(Segment.of(west.primary()).pageSize()).isEqualTo(1L << 30);
        assertThat(Segment.of(east.primary()).pageSize()).isEqualTo(2 << 20);
        assertThat(western.client("shop-app")
                        .shell("psql \"$(<uri)\" -XAtc 'select count(*) > 0, pg_is_in_recovery() from written'")
                        .ok())
                .isEqualTo("t|t");
        assertThat(west.status().backup()).isNull();
        west.patch("standby: {repository: {path: mistyped}}")
                .await("Following", "False", "check spec.standby.repository.path");
        west.patch("standby: {repository: {path: %s}}".formatted(eastern.namespace()))
                .await("Following", "True");
        assertThat(Operator.get("/metrics"))
                .containsPattern("hugepg_cluster_standby_lag_seconds.*" + western.namespace());
        east.switchOverTo(east.replicas().get(0));
        assertThat(east.sql("select count(*) from pg_stat_replication where sync_state <> 'async'"))
                .as("the standby's shop-1 is no synchronous replica")
                .isEqualTo("1");
        Regions.assertHas(west, first.awaitProgress());
        List<LabInstance> all = Stream.concat(east.instances().stream(), west.instances().stream())
                .toList();
        all.forEach(instance -> instance.shell("touch " + MARK).ok());

        regions.run(Regions.GUIDE.under("3. Move the primary"));

        assertThat(Regions.missing(west, first, first.acknowledged())).isEmpty();
        Writer second = Writer.start(west, "node3");
        east.primary().awaitSql("show max_connections", "300");
        east.awaitReady().await("Following", "True", "Streaming");
        assertThat(east.events("ReplacingPod"))
                .as("a pod that had no room for the west's settings")
                .noneMatch(words -> words.contains("could not start"));
        assertThat(east.status().pooler().pods()).isEmpty();
        east.switchOverTo(east.replicas().get(0));
        Regions.assertHas(east, second);
        String stanza = west.status().backup().stanza();

        regions.run(Regions.GUIDE.under("4. Move it back"));

        assertThat(Regions.missing(east, second, second.acknowledged())).isEmpty();
        first.assertNothingLost();
        Regions.assertHas(west.awaitReady(), first);
        east.awaitReady().await("Redundant", "True");
        assertThat(east.status().backup().stanza()).isNotEqualTo(stanza);
        all.forEach(instance -> instance.shell("test -e " + MARK).ok());
        assertThat(west.primary().log()
                        + western.kubectl("get", "hpg,configmap,events,pods", "-o", "yaml")
                                .ok()
                        + west.primary()
                                .shell("cat /proc/[0-9]*/cmdline || true")
                                .ok())
                .doesNotContain(western.secret("east").get("password").strip());
    }

    @Test
    void throughTheRepositoryAloneItGrowsWithItsSourceAndWaitsForTheHandOver() {
        Cluster east =
                regions.startEast("instances: 2\npostgres: {parameters: {max_connections: 400, archive_timeout: 10s}}");
        Writer writer = Writer.start(east);
        Cluster west = western.cluster(
                        "shop",
                        "storage: {size: 2Gi}\nbackup: {repository: %s}\nstandby: {repository: %s}"
                                .formatted(Regions.repository(western), Regions.repository(eastern)))
                .awaitReady();
        assertThat(west.sql("show max_connections")).isEqualTo("400");

        outgrow(east, west, writer, 800, () -> {});

        west.annotate("promote", "left in the manifest")
                .patch("postgres: {parameters: {max_connections: 800}}")
                .awaitReady();
        west.patch("standby: null").await("Ready", "False", "has taken writes since");
        assertThat(west.sql("select pg_is_in_recovery()")).isEqualTo("t");

        Cluster rival = regions.plainStandby(
                        "rival", "postgres: {parameters: {max_connections: 800}}", regions.byRepository())
                .patch("standby: null");
        Cluster twin = regions.plainStandby(
                "twin",
                "postgres: {parameters: {max_connections: 800}}\nbackup: {repository: %s}"
                        .formatted(Regions.repository(western)),
                regions.byRepository());
        east.patch("standby: {repository: %s}"
                        .formatted(Regions.repository(western).replace("path: /", "path: /mistyped-")))
                .await("Ready", "False", "No standby of this database");
        writer.awaitProgress();
        east.patch("standby: {repository: %s}".formatted(Regions.repository(western)));

        Archives.awaitHealthy(west);
        rival.await("Ready", "False", "handed over to another cluster");
        twin.patch("standby: null").await("Ready", "False", "another with the same path has claimed");
        // In another path it would be the only one to claim. A new process has forgotten what it found.
        twin.patch("backup: {repository: {path: /%s-twin}}".formatted(western.namespace()));
        twin.primary()
                .shell(
                        "until grep -q -e -twin /etc/hugepg/backup/standby-heirs.conf; do ((SECONDS < 100)); sleep 1; done")
                .ok();
        twin.primary().signal("KILL", "standby[.]py");
        twin.await("Ready", "False", "no longer has that path");
        assertThat(List.of(rival, twin))
                .allMatch(other -> other.sql("select pg_is_in_recovery()").equals("t"));
        assertThat(Regions.missing(west, writer, writer.acknowledged())).isEmpty();
        west.sql("create table moved ()");
        Archives.flush(west);
        east.awaitReady()
                .instances()
                .forEach(instance ->
                        instance.awaitSql("select pg_is_in_recovery() and to_regclass('moved') is not null", "t"));
    }

    @Test
    void aStreamingStandbyThatCannotGrowInTimeGoesOnServing() {
        Cluster east = regions.startEast("instances: 2");
        Writer writer = Writer.start(east);
        Cluster west = regions.startWest("instances: 2", UnaryOperator.identity());
        west.await("Following", "True", "Streaming");
        LabInstance successor = west.replicas().get(0);

        outgrow(east, west, writer, 300, () -> {
            successor
                    .shell("patronictl switchover --force --candidate " + successor.podName())
                    .ok();
            Lab.await("it to lead")
                    .until(() -> successor.name().equals(west.status().primary()));
        });

        west.await("Following", "True", "Streaming");
        // Patroni checks every instance against the source, and complains at each round until it can.
        LabInstance replica = west.replicas().get(0);
        Lab.await("its replica to reach the source")
                .untilAsserted(() ->
                        replica.shell("test -S /tmp/standby/.s.PGSQL.5432").ok());
    }

    @Test
    void aSourceOfOneInstanceGrowsOnItsTimelineAndThenLeavesItsRepository() {
        Cluster east = regions.startEast("postgres: {parameters: {archive_timeout: 1s}}");
        Writer writer = Writer.start(east);
        Cluster west = western.cluster("shop", "storage: {size: 2Gi}\nstandby: " + regions.byRepository())
                .awaitReady();
        Cluster astray = regions.plainStandby("astray", "", regions.byRepository());

        outgrow(east, west, writer, 300, () -> {});

        astray.awaitReady().patch("standby: {repository: {path: mistyped}}").await("Following", "False", "has no WAL");
        turnBackupsOff(east);
        List.of(west, astray).forEach(standby -> standby.patch("standby: null"));
        // Its own earlier stanza is no heir.
        east.patch("standby: " + regions.byRepository()).await("Ready", "False", "No standby of this database");
        astray.await("Ready", "False", "out of touch");
        west.await("Ready", "False", "archives elsewhere");
        writer.awaitProgress();
        assertThat(List.of(west, astray))
                .allMatch(standby -> standby.sql("select pg_is_in_recovery()").equals("t"));
    }

    @Test
    void anEarlierStanzaOfTheSourceInASharedPathIsNoRival() {
        Cluster east = regions.startEast("");
        String shared = "backup: {repository: %s}".formatted(Regions.repository(eastern));
        String earlier = east.status().backup().stanza();
        turnBackupsOff(east);
        Archives.awaitHealthy(east.patch(shared));
        assertThat(east.status().backup().stanza()).isNotEqualTo(earlier);
        Cluster west = regions.plainStandby("shop", shared, regions.byRepository());
        east.sql("create table last ()");

        west.patch("standby: null");
        east.patch("standby: " + regions.byRepository());

        west.primary().awaitSql("select pg_is_in_recovery(), to_regclass('last')", "f|last");
    }

    private static void turnBackupsOff(Cluster cluster) {
        cluster.patch("backup: null").awaitReady();
        cluster.primary()
                .shell("while [ -s /etc/hugepg/backup/stanza ]; do ((SECONDS < 100)); sleep 1; done")
                .ok();
    }

    /** The standby is suspended, so the source is done first. */
    private static void outgrow(Cluster east, Cluster west, Writer writer, int connections, Runnable meanwhile) {
        west.patch("suspend: true");
        east.patch("postgres: {parameters: {max_connections: %d}}".formatted(connections))
                .awaitReady();
        Archives.flush(east);
        west.await("Following", "False", "once the pods have grown");
        meanwhile.run();
        String started = west.sql("select pg_postmaster_start_time()");
        Lab.await("it to serve")
                .during(Duration.ofSeconds(20))
                .untilAsserted(() -> assertThat(west.sql("select pg_postmaster_start_time()"))
                        .isEqualTo(started));
        assertThat(west.primary().log()).doesNotContain("insufficient parameter settings");

        west.patch("suspend: false");
        west.primary().awaitSql("show max_connections", Integer.toString(connections));
        Regions.assertHas(west.awaitReady(), writer.awaitProgress());
        assertThat(west.sql("show huge_pages_status")).isEqualTo("on");
    }
}
