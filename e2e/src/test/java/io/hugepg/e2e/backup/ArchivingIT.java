package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Backups and the archive, through a failover, an absent store, wrong keys, damage and retention. */
@Tag("backup")
class ArchivingIT {
    private static final String ONE = "storage: {size: 1Gi}\n";

    /** Freezes pgBackRest once it is copying files. */
    private static final String FREEZE = """
      until worker=$(grep -la 'backup:loca[l]' /proc/[0-9]*/cmdline 2>/dev/null | cut -d/ -f3) && [[ $worker ]]; do sleep 0.02; done
      kill -STOP $worker
      touch /tmp/frozen
      """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aBackupAcrossAFailoverRestoresEveryAcknowledgedRowAndPassesAmcheck() {
        String repository = Store.repository(sandbox);
        Cluster db = sandbox.cluster("db", ONE + "instances: 2").awaitReady();
        Map<String, String> before = db.incarnations();
        assertThat(Archives.awaitHealthy(db.patch("backup: {repository: " + repository + "}"))
                        .incarnations())
                .isEqualTo(before);
        LabInstance old = db.primary();
        LabInstance replica = db.replicas().get(0);
        old.shell("pgbench --initialize --quiet --scale 10").ok();
        Writer writer = Writer.start(db);
        old.shell("(set +e +o pipefail; " + FREEZE + ") </dev/null &>/dev/null &")
                .ok();

        Archives.ask(db, "across", "Full");
        Lab.await("the backup to be under way")
                .until(() -> old.shell("test -e /tmp/frozen").exit() == 0);
        // With no shutdown, the old primary archives nothing more: the replica must.
        String node = old.node();
        // The backup starts again before the new primary's first checkpoint, which can take minutes at full size.
        replica.signal("STOP", "checkpointe[r]");
        try {
            Lab.run("stop", node).ok();
            Lab.await("the failover")
                    .until(() -> replica.name().equals(db.status().primary()));
        } finally {
            Lab.run("start", node).ok();
        }

        Lab.await("the backup to have run for some seconds")
                .until(() -> replica.shell("cd /tmp/backup; (($(stat -c %Y attempt-*) > $(stat -c %Y take.lock) + 3))")
                                .exit()
                        == 0);
        replica.signal("CONT", "checkpointe[r]");
        Archives.await(sandbox, "across", "Completed");
        List<String> acknowledged = writer.awaitProgress().acknowledged();
        Archives.flush(Archives.awaitHealthy(db));
        String first = db.primary()
                .shell("pgbackrest info | grep -om1 '[0-9]*-[0-9]*F'")
                .out()
                .strip();
        Cluster latest = sandbox.cluster("latest", ONE + "restore: {repository: " + repository + "}");

        Cluster rolled = sandbox.cluster(
                "rolled", ONE + "restore: {backup: %s, time: latest, repository: %s}".formatted(first, repository));
        for (Cluster copy : List.of(latest, rolled)) {
            assertThat(copy.awaitReady()
                            .sql("\\connect app\nselect number from written")
                            .lines())
                    .containsAll(acknowledged);
            copy.primary()
                    .shell("pg_amcheck --all --install-missing --heapallindexed")
                    .ok();
        }
    }

    @Test
    void theConditionFollowsTheStoreAndItsKeysAndTheArchiveHasNoGap() {
        String repository = Store.repository(sandbox);
        Cluster db = Archives.awaitHealthy(sandbox.cluster("db", ONE + "backup: {repository: " + repository + "}"));
        db.sql("create table orders (id serial)");
        String work = "insert into orders default values; select pg_switch_wal(); checkpoint;\n".repeat(3);

        try {
            Lab.run("stop", "s3").ok();
            db.sql(work);
            db.await("BackupHealthy", "False", "RepositoryUnreachable");
            // This replica never gets the files that wait, so the old primary must archive them once it is a replica.
            LabInstance replica =
                    db.patch("instances: 2").awaitReady().replicas().get(0);
            db.annotate("switchover", replica.name()).awaitPrimary(replica).sql(work);
        } finally {
            Store.start();
        }
        db.await("BackupHealthy", "True");
        Archives.flush(db);

        Map<String, String> keys = new HashMap<>(Store.start());
        keys.put("AWS_SECRET_ACCESS_KEY", "not-the-key");
        sandbox.secret("store", keys);
        db.await("BackupHealthy", "False", "CredentialsRejected");
        db.sql(work);
        sandbox.secret("store", Store.start());
        db.await("BackupHealthy", "True");
        Archives.flush(db);

        assertThat(sandbox.cluster("copy", ONE + "restore: {repository: " + repository + "}")
                        .awaitReady()
                        .sql("select count(*) from orders"))
                .isEqualTo("9");
        assertThat(db.events("RepositoryUnreachable")).isNotEmpty();
    }

    @Test
    void schedulesAndRetentionRunAndDamageIsNamed() {
        Cluster shop = Archives.awaitHealthy(sandbox.example("backup-volume.yaml", "shop"));
        String first = shop.status().backup().lastBackup();
        shop.patch("backup: {schedule: {incremental: '* * * * *'}, retention: {fullBackups: 1}}");
        Lab.await("a scheduled incremental backup")
                .until(() -> shop.status().backup().lastBackup().endsWith("I"));
        shop.patch("backup: {schedule: {incremental: never, full: never}}").awaitReady();
        Archives.ask(shop, "second", "Full");
        String second = Archives.await(sandbox, "second", "Completed").backup();
        Lab.await("the expired ones to be forgotten")
                .until(() ->
                        sandbox.kubectl("get", "hpgb", "-o", "name").ok().equals("postgresbackup.hugepg.io/second"));
        assertThat(shop.primary().shell("pgbackrest info").ok())
                .contains(second)
                .doesNotContain(first);

        String hole = shop.sql("create table a (); select pg_walfile_name(pg_switch_wal() - 1); create table b ()");
        Archives.flush(shop);
        shop.primary()
                .shell("rm /var/lib/pgbackrest/backups/shop/archive/*/*/*/" + hole + "-*")
                .ok();
        Cluster copy = sandbox.example("restore-volume.yaml", "copy");
        copy.await("Stalled", "True", "The archive is damaged");
        copy.delete();
        // A restart has the repository read again.
        shop.annotate("restart", "1");
        Lab.await("a backup past the gap")
                .until(() -> shop.status().backup().lastBackup().startsWith(second + "_"));
        assertThat(shop.events("ArchiveGap")).isNotEmpty();

        shop.primary()
                .shell("dd if=/dev/urandom of=$(echo /var/lib/pgbackrest/backups/shop/backup/*/" + second
                        + "/bundle/1) bs=1k seek=200 count=64 conv=notrunc")
                .ok();
        sandbox.cluster(
                        "named",
                        ONE + "restore: {backup: " + second
                                + ", repository: {volume: {claimName: backups}, path: shop}}")
                .await("Stalled", "True", "The backup is damaged");
    }

    /** The lab has no cloud to give a pod a token, so this goes as far as pgBackRest asking for one. */
    @Test
    void aWebIdentityThatThePodLacksIsNamed() {
        sandbox.cluster(
                        "db",
                        ONE + "backup: {repository: {s3: {endpoint: '" + Store.ENDPOINT
                                + "', bucket: backups, identity: WebIdentity}}}")
                .await("Ready", "False", "AWS_ROLE_ARN");
    }
}
