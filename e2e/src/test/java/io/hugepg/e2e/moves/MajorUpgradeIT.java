package io.hugepg.e2e.moves;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.heavy.App;
import io.hugepg.e2e.heavy.Subscription;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** From PostgreSQL 17 to 18, and back. */
@Tag("moves")
class MajorUpgradeIT {
    private static final String MAJOR = "select current_setting('server_version_num')::int / 10000";
    private static final String ROWS = "\\connect app\nselect count(*), sum(hashtext(numbered::text)) from numbered";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aBusyClusterGoesUpWithNoErrorAndRollsBackExactly() {
        String repository = Store.repository(sandbox);
        App.createPassword(sandbox);
        Cluster subscriber = Subscription.createSubscriber(sandbox);
        Cluster shop = Archives.awaitHealthy(sandbox.cluster("shop", """
                instances: 3
                storage: {size: 2Gi}
                walStorage: {size: 2Gi}
                postgres: {parameters: {wal_level: logical}}
                databases: [{name: app, extensions: [vector]}]
                roles: [%s]
                networkPolicy: {}
                pooler: {}
                backup: {repository: %s}
                """.formatted(Subscription.ROLE, repository)));
        shop.sql("""
                \\connect app
                create extension pg_stat_statements version '1.10';
                set role app;
                create table numbered (writer text, client int, number int, major int default current_setting('server_version_num')::int / 10000);
                create table items as select n, array[n, 1]::vector(2) as embedding from generate_series(1, 1000) as n;
                create index on items using hnsw (embedding vector_l2_ops);
                create statistics paired on n, (n % 7) from items;
                analyze items;
                """);
        Subscription feed = new Subscription(shop, subscriber, List.of("numbered")).start(true);
        SteadyWriter writer = SteadyWriter.start(new LabPooler(shop).client(), "steady", "");
        String stanza = shop.status().backup().stanza();

        Strikes.await(Versions.askForUpgrade(shop), "Upgrade", "KeepingRollback");
        shop.await("Redundant", "False", "NoSynchronousReplica");
        shop.awaitReady().await("Redundant", "True");
        writer.finish();

        feed.assertSameRows();
        assertThat(shop.instances())
                .hasSize(3)
                .allSatisfy(instance -> assertThat(instance.sql(MAJOR + "; show huge_pages_status"))
                        .isEqualTo("18\non"));
        assertThat(
                        shop.sql(
                                "\\connect app\nset enable_seqscan = off; select n from items order by embedding <-> '[7,1]' limit 1; select count(*) from pg_stats where tablename = 'items'"))
                .isEqualTo("7\n2");
        shop.primary()
                .awaitSql(
                        "\\connect app\nselect count(*) from pg_stats_ext; select bool_and(installed_version = default_version) from pg_available_extensions",
                        "1\nt");
        shop.await("BackupHealthy", "True");
        assertThat(shop.status().backup().stanza()).isNotEqualTo(stanza);
        String before = shop.sql(ROWS + " where major = 17");
        assertThat(shop.sql(ROWS)).isNotEqualTo(before);

        Cluster restored = sandbox.cluster(
                "restored",
                "storage: {size: 2Gi}\nhugePages: {policy: Disabled}\nrestore: {repository: %s, stanza: %s}"
                        .formatted(repository, stanza));
        assertThat(restored.awaitReady().sql(ROWS)).isEqualTo(before);
        restored.delete();

        Versions.rollBack(shop);
        assertThat(shop.instances())
                .hasSize(3)
                .allSatisfy(instance ->
                        assertThat(instance.sql(MAJOR + ";\n" + ROWS)).isEqualTo("17\n" + before));
        shop.await("BackupHealthy", "True");
    }

    @Test
    void aSingleInstanceGoesBackToItsBackup() {
        Cluster shop = sandbox.cluster("shop", "storage: {size: 1Gi}").awaitReady();
        shop.sql("create table t as select 'before' as at");
        shop.sql("create unlogged table scratch as select 'kept'");
        Versions.askForUpgrade(shop).await("Stalled", "True", "needs a way back");
        shop.patch("backup: {repository: %s}".formatted(Store.repository(sandbox)));
        Strikes.await(shop, "Upgrade", "KeepingRollback");
        shop.awaitReady().sql("insert into t values ('after')");
        assertThat(shop.sql(MAJOR + "; table scratch")).isEqualTo("18\nkept");

        // A rollback whose store is away can be called off.
        try {
            Lab.run("stop", "s3").ok();
            Strikes.await(shop.annotate("rollback", "1"), "Rollback", "Opening");
            Lab.await("the restore's pod").until(() -> !shop.pods().isEmpty());
            sandbox.kubectl("annotate", "hpg", "shop", "hugepg.io/rollback-").ok();
            Strikes.await(shop, "Upgrade", "KeepingRollback");
        } finally {
            Store.start();
        }
        assertThat(shop.awaitReady().sql("select count(*) from t")).isEqualTo("2");

        Versions.rollBack(shop);

        assertThat(shop.sql(MAJOR + "; table t")).isEqualTo("17\nbefore");
        assertThat(shop.instances()).hasSize(1);
    }

    @Test
    void whatCannotWorkStopsNothingAndTheWayBackExpires() {
        Cluster shop = sandbox.cluster(
                        "shop", "instances: 2\nstorage: {size: 1Gi}\npostgres: {parameters: {wal_level: logical}}")
                .awaitReady();
        shop.sql("create table odd (f regproc); select pg_create_logical_replication_slot('unread', 'pgoutput')");
        shop.sql("create unlogged table scratch (n serial primary key); insert into scratch default values");
        Map<String, String> before = shop.incarnations();

        shop.patch("image: " + Versions.eighteen()).await("Stalled", "True", "set spec.upgrade.toMajor to 18");
        shop.patch("upgrade: {toMajor: 19}")
                .await("Ready", "False", "It has PostgreSQL 18, and spec.upgrade.toMajor is 19");
        assertThat(shop.patch("upgrade: {toMajor: 18}")
                        .await("Ready", "False", "public.odd.f")
                        .message())
                .contains("Nobody reads the logical slots unread");
        assertThat(shop.incarnations()).isEqualTo(before);

        shop.sql("drop table odd; select pg_drop_replication_slot('unread')");
        Versions.upgrade(shop);
        assertThat(shop.sql("insert into scratch default values; select count(*), count(distinct n) from scratch"))
                .isEqualTo("2|2");
        assertThat(sandbox.kubectl("get", "pvc", "-o", "name").ok().lines()).hasSize(3);
        shop.patch("image: " + Lab.POSTGRES_IMAGE).await("Stalled", "True", "There is no downgrade");
        shop.patch("image: %s\nupgrade: {keepRollbackFor: 1s}".formatted(Versions.eighteen()));
        Lab.await("the old volume to go")
                .until(() ->
                        sandbox.kubectl("get", "pvc", "-o", "name").ok().lines().count() == 2);
        shop.annotate("rollback", "late");
        Lab.await("the refusal").until(() -> !shop.events("RollbackRefused").isEmpty());
        assertThat(shop.awaitReady().sql(MAJOR)).isEqualTo("18");
    }

    @Test
    void eachKillEndsFinishedOrSafelyBack() {
        Cluster shop =
                sandbox.cluster("shop", "instances: 2\nstorage: {size: 1Gi}").awaitReady();
        Writer writer = Writer.start(shop);

        // The old version stays, with every row.
        LabInstance first = shop.primary();
        Versions.askForUpgrade(shop);
        Lab.await("the rehearsal")
                .until(() -> sandbox.pods().stream()
                        .anyMatch(pod -> pod.getMetadata().getName().contains("-upgrade-")));
        Strikes.in(shop, "Upgrade", "Checking", name -> name.contains("-upgrade-"));
        Lab.await("pg_upgrade to run")
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(100))
                .until(() -> shop.pods().stream()
                        .anyMatch(pod -> pod.getMetadata()
                                .getAnnotations()
                                .getOrDefault("hugepg.io/report", "")
                                .contains("checkpoint")));
        Strikes.in(shop, "Upgrade", "Upgrading", first.podName()::equals);
        Strikes.in(shop, "Upgrade", "GoingBack", first.podName()::equals);
        shop.await("Stalled", "True", "UpgradeFailed");
        assertThat(Versions.revert(shop).sql(MAJOR)).isEqualTo("17");
        writer.assertNothingLost();

        // A kill while the primary stops may put the upgrade off, or fail it.
        LabInstance second = shop.primary();
        Strikes.in(Versions.askForUpgrade(shop), "Upgrade", "Stopping", second.podName()::equals);
        Lab.await("either end")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofMillis(50))
                .until(() -> Strikes.isIn(shop, "Upgrade", "Opening") || Strikes.isIn(shop, "Upgrade", "Failed"));
        if (Strikes.isIn(shop, "Upgrade", "Failed")) {
            Versions.askForUpgrade(Versions.revert(shop));
        }
        Strikes.in(shop, "Upgrade", "Opening", name -> name.startsWith("shop-"));
        Strikes.in(shop, "Upgrade", "KeepingRollback", name -> name.startsWith("shop-"));
        assertThat(shop.awaitStreaming().awaitReady().sql(MAJOR)).isEqualTo("18");
        writer.assertNothingLost();

        shop.sql("create table since ()");
        shop.annotate("rollback", "1");
        Stream.of("Preparing", "Stopping", "Opening")
                .forEach(phase -> Strikes.in(shop, "Rollback", phase, name -> name.startsWith("shop-")));
        shop.await("Stalled", "True", "RolledBack");
        assertThat(Versions.revert(shop).sql(MAJOR + "; select to_regclass('since') is null"))
                .isEqualTo("17\nt");
        writer.awaitProgress();
    }
}
