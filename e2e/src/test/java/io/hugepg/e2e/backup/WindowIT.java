package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the status says can be restored, can be. */
@Tag("backup")
class WindowIT {
    private static final String WAL = "/var/lib/pgbackrest/backups/shop/archive/*/*/*/";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void bothEndsRestoreOnAnIdleDatabaseAndAHoleMovesTheStart() {
        Cluster shop = Archives.awaitHealthy(sandbox.example("backup-volume.yaml", "shop")
                .patch("backup: {retention: {fullBackups: 1}}\npostgres: {parameters: {archive_timeout: 5s}}"));
        String first = shop.status().backup().lastBackup();
        String hole = shop.sql(
                "create table orders as select 1 as id; select pg_walfile_name(pg_switch_wal() - 1); insert into orders values (2)");
        Archives.flush(shop);
        shop.primary().shell("rm " + WAL + hole + "-*").ok();
        Archives.ask(shop, "past", "Incremental");
        Instant past =
                Instant.parse(Archives.await(sandbox, "past", "Completed").finishedAt());
        Instant written = Instant.ofEpochSecond(Long.parseLong(
                shop.sql("select pg_sleep(2); insert into orders values (3); select ceil(extract(epoch from now()))")));
        var window = Lab.await("the window to hold the last commit")
                .until(
                        () -> shop.status().backup(),
                        it -> it.recoverableTo() != null
                                && !Instant.parse(it.recoverableTo()).isBefore(written));

        assertThat(Instant.parse(window.recoverableFrom())).isAfter(past);
        assertThat(restore("start", window.recoverableFrom()).awaitReady().sql("select count(*) from orders"))
                .isEqualTo("2");
        assertThat(restore("end", window.recoverableTo()).awaitReady().sql("select count(*) from orders"))
                .isEqualTo("3");

        for (String name : List.of("one", "two")) {
            Archives.ask(shop, name, "Full");
            Archives.await(sandbox, name, "Completed");
        }
        assertThat(shop.primary().shell("pgbackrest info").ok())
                .as("the scheduled backup")
                .contains(first);
    }

    @Test
    void aFileMissingFromAParallelPushIsTheEndOfTheArchiveUntilThePushHasEnded() {
        Cluster shop = Archives.awaitHealthy(sandbox.example("backup-volume.yaml", "shop"));
        LabInstance primary = shop.primary();
        shop.sql("create table orders (id int)");
        Archives.flush(shop);
        primary.signal("STOP", "archive[r]");
        List<String> files = shop.sql(
                        "insert into orders values (1); select pg_walfile_name(pg_switch_wal() - 1);\n".repeat(6))
                .lines()
                .toList();
        // The push brings every file but this one, and so cannot end.
        String held = "$PGDATA/pg_wal/" + files.get(4);
        primary.shell("chmod 0 " + held).ok();
        primary.signal("CONT", "archive[r]");
        primary.awaitSql("select last_failed_wal from pg_stat_archiver", files.get(4));
        Lab.await("the file after it to arrive")
                .untilAsserted(() ->
                        primary.shell("ls " + WAL + files.get(5) + "-*.zst").ok());

        Cluster copy = sandbox.example("restore-volume.yaml", "copy").awaitReady();
        assertThat(copy.sql("select count(*) from orders")).isEqualTo("4");

        primary.shell("chmod 600 " + held).ok();
        Archives.flush(shop);
        primary.shell("rm " + WAL + files.get(4) + "-*").ok();

        restore("damaged", "latest").await("Stalled", "True", "the WAL breaks off");
    }

    @Test
    void aBackupThatIsCutShortResumesAndRecoveryDoesNotWaitForTheStore() {
        Cluster db = Archives.awaitHealthy(sandbox.cluster(
                "db", "storage: {size: 8Gi}\nbackup: {processes: 1, repository: " + Store.repository(sandbox) + "}"));
        LabInstance only = db.primary();
        // pgBackRest notes what it has copied after each gigabyte.
        only.sql(
                "create table big with (fillfactor = 10) as select generate_series(1, 150000), repeat('x', 500); create table next (like big) with (fillfactor = 10); insert into next select * from big limit 120000");
        Archives.ask(db, "resumed", "Full");
        String list =
                "pgbackrest repo-ls --recurse backup/" + db.status().backup().stanza() + " | grep -v '^"
                        + db.status().backup().lastBackup() + "' | grep -m1 -oP '^[0-9-]+F(?=/pg_data/base/.*pgbi)'";
        only.background(
                "until [[ $(" + list + ") ]]; do sleep 0.1; done; sleep 1; " + list
                        + " >/tmp/begun; kill -9 $(grep -lsaE 'backup[.]py|backup:loca[l]|^pgbackrest.*backup.$' /proc/[0-9]*/cmdline | cut -d/ -f3)");
        Lab.await("the backup to resume and end")
                .atMost(Duration.ofMinutes(4))
                .until(() -> sandbox.kubectl("get", "hpgb", "resumed", "-o", "jsonpath={.status.phase}")
                        .ok()
                        .matches("Completed|Failed"));
        assertThat(Archives.await(sandbox, "resumed", "Completed").backup())
                .isEqualTo(only.shell("cat /tmp/begun").ok());

        try {
            Lab.run("stop", "s3").ok();
            only.sql("drop table big, next; create table orders (id int);"
                    + "insert into orders values (1); select pg_switch_wal();".repeat(60));
            only.shell("kill -9 -1");
            Lab.await("a new container").until(() -> only.restarts() > 0);
            only.awaitSql(
                    "select pg_is_in_recovery(), count(*) >= 60 from pg_ls_archive_statusdir() where name like '%.ready'",
                    "f|t");
        } finally {
            Store.start();
        }
        Archives.flush(db);
        assertThat(sandbox.cluster(
                                "copy",
                                "storage: {size: 8Gi}\nrestore: {repository: " + Store.repository(sandbox) + "}")
                        .awaitReady()
                        .sql("select count(*) from orders"))
                .isEqualTo("60");
    }

    private Cluster restore(String name, String time) {
        return sandbox.cluster(
                name,
                "storage: {size: 1Gi}\nrestore: {time: '" + time
                        + "', repository: {volume: {claimName: backups}, path: shop}}");
    }
}
