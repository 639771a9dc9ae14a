package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drills of one cluster, whose repository is on a volume so that its files can be damaged. */
@Tag("backup")
class DrillIT {
    private static final String SOUND = "select count(*) > 0 and '$(HOME) $$' like '$(%' from orders;";

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster shop;

    @BeforeAll
    static void start() {
        sandbox.secret("store", Map.of("passphrase", "right"));
        sandbox.apply(Lab.read("docs/examples/backup-volume.yaml").split("---", -1)[0]);
        shop = Archives.awaitHealthy(sandbox.cluster("shop", """
        storage: {size: 1Gi}
        postgres: {parameters: {cron.database_name: app, max_prepared_transactions: 1}}
        databases: [{name: app, extensions: [pg_cron]}]
        backup: {repository: {volume: {claimName: backups}, encryptionSecret: store}, drill: {}}
        """));
        shop.await("RestoreProven", "True", "DrillPassed");
        Drills.awaitNothingLeft(shop);
        shop.sql("""
        \\connect app
        create table orders as select 1 as id;
        alter table orders enable row level security;
        select cron.schedule('1 seconds', 'select');
                create table locked (id int);
                begin; drop table locked; prepare transaction 'held';
        """);
        Archives.flush(shop);
    }

    @Test
    @Tag("ci")
    void aSoundRepositoryPassesThoughTheOperatorIsKilled() {
        Map<String, String> before = shop.incarnations();
        Instant written = Instant.parse(shop.sql(
                        "set timezone = 'UTC'; select to_char(now(), 'YYYY-MM-DD\"T\"HH24:MI:SS\"Z\"'), pg_current_xact_id()")
                .split("\\|", -1)[0]);
        Archives.flush(shop);
        ask(SOUND);
        String token = Drills.ask(shop);
        Lab.await("the drill to run")
                .until(() -> sandbox.pods().stream()
                        .anyMatch(pod -> pod.getMetadata().getName().contains("-drill-")));
        assertThat(sandbox.kubectl("get", "job", "shop-drill", "-o", "yaml").ok())
                .doesNotContain("hugepages-", "shop-tls");
        Operator.kubectl("delete", "pod", "--selector=app.kubernetes.io/component=operator", "--grace-period=1")
                .ok();

        assertThat(Drills.finish(shop, token).reason()).isEqualTo("DrillPassed");

        PostgresClusterStatus.Drill drill = shop.status().backup().lastDrill();
        assertThat(Instant.parse(drill.restoredTo())).isAfterOrEqualTo(written);
        assertThat(drill.seconds()).isPositive();
        assertThat(shop.incarnations()).isEqualTo(before);
        assertThat(shop.primary()
                        .shell("find /var/lib/pgbackrest -name '0*.history'")
                        .ok())
                .as("the drill's own timeline")
                .isEmpty();
        assertThat(Operator.get("/metrics"))
                .containsPattern("hugepg_cluster_restore_proven.*" + sandbox.namespace() + ".* 1")
                .containsPattern("hugepg_cluster_last_drill_recovery_seconds.*" + sandbox.namespace());
    }

    @Test
    void theCopyIsOutOfReachAndRunsNothing() {
        assertThat(Drills.run(ask("""
        select current_setting('listen_addresses') = '' and current_setting('huge_pages') = 'off'
           and current_setting('archive_mode') = 'off' and current_setting('is_superuser') = 'off'
           and current_setting('max_logical_replication_workers') = '0' and pg_sleep(2) is not null
           and (select max(start_time) from cron.job_run_details) < pg_postmaster_start_time()
        """)).message()).endsWith("passed.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        select count(*) = 0 from orders | The query gave false
        select 't'::text | of the type boolean
        select true from generate_series(1, 1000) | more than one row
        commit; select true | multiple commands
        create table more () | read-only transaction
            select concat(id, 'x')::regclass is null from orders | SQLSTATE 42P01.
        select pg_sleep(60) is null | ran for over 5 s
        """)
    void anythingButOneTrueValueFails(String sql, String words) {
        assertFails(Drills.run(ask(sql)), words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        find backup -path '*F/bundle/1'; head -c 4000 /dev/urandom | dd of=$file bs=1000 seek=300 conv=notrunc; is damaged
        find archive -name '0*.zst' | sort | tail -2 | head -1; rm $file; A WAL file is missing
        """)
    void damageIsNamed(String choose, String damage, String words) {
        // Enough to be pushed in parallel, which excuses a missing file only until it has ended.
        ask(SOUND).primary().writeWal(12);
        Archives.flush(shop);
        String folder = "cd /var/lib/pgbackrest/*" + shop.status().backup().path() + "; ";
        String file = shop.primary().shell(folder + choose).ok();
        shop.primary()
                .shell(folder + "file=%s; cp $file /tmp/kept; %s".formatted(file, damage))
                .ok();
        // The cluster would mend a gap with a new backup, at its next survey.
        try {
            assertFails(Drills.run(shop), words);
        } finally {
            shop.primary().shell(folder + "cp /tmp/kept " + file).ok();
        }
    }

    @Test
    void aWrongPassphraseIsNamed() {
        sandbox.secret("store", Map.of("passphrase", "wrong"));
        try {
            assertFails(Drills.run(ask(SOUND)), "the passphrase is wrong");
        } finally {
            sandbox.secret("store", Map.of("passphrase", "right"));
            shop.annotate("drill", "").await("BackupHealthy", "True");
        }
    }

    @Test
    void noRoomIsNoFailure() {
        assertThat(Drills.run(ask(SOUND)).status()).isEqualTo("True");
        sandbox.kubectl("create", "quota", "claims", "--hard=persistentvolumeclaims=2")
                .ok();
        String token;
        try {
            Lab.await("the quota to count")
                    .until(() -> sandbox.kubectl("get", "quota", "-o", "jsonpath={..used}")
                            .ok()
                            .contains("2"));
            token = Drills.ask(shop);
            assertThat(shop.await("RestoreProven", "True", "NoRoom").message()).contains("cannot start yet");
        } finally {
            sandbox.kubectl("delete", "quota", "claims").ok();
        }
        assertThat(Drills.finish(shop, token).reason()).isEqualTo("DrillPassed");
    }

    private static Cluster ask(String sql) {
        return shop.patch("backup: {drill: {timeout: 5s, sql: %s}}"
                        .formatted(Lab.client().getKubernetesSerialization().asJson(sql)))
                .awaitReady();
    }

    private static void assertFails(Condition proven, String words) {
        assertThat(proven.message()).contains(words);
        assertThat(proven.status() + " " + proven.reason()).isEqualTo("False DrillFailed");
        assertThat(shop.status().backup().lastDrill().passed()).isFalse();
    }
}
