package io.hugepg.e2e.moves;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports from servers outside Kubernetes, and from another cluster. */
@Tag("moves")
class ImportIT {
    /** 140 is 2 GB. */
    private static final int SCALE = Integer.getInteger("import.scale", 140);

    private static final String CHECKSUMS = """
            set timezone = 'UTC';
            select format('select %L, count(*), sum(hashtext(t::text)) from only %s as t', oid::regclass, oid::regclass)
            from pg_class where relkind in ('r', 'm') and oid >= 16384 order by oid::regclass::text collate "C" \\gexec
            select encode(lo_get(oid), 'escape'), lomowner::regrole, lomacl from pg_largeobject_metadata;
            select rolname, rolcanlogin, rolconnlimit, rolconfig, pg_has_role(oid, 'reader', 'member') from pg_roles
            where rolname in ('owner', 'reader', 'Odd "Role"') order by 1;
            select datdba::regrole, array(select unnest(datacl)::text collate "C" order by 1), current_setting('work_mem')
            from pg_database where datname = 'shop';
            """;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @ParameterizedTest
    @CsvSource({"14, false", "17, true"})
    void aBusySourceArrivesWhole(int major, boolean superuser) {
        try (SourceServer source = new SourceServer(major).fill(SCALE)) {
            source.startPgbench();
            sandbox.secret("old-db", source.secret());
            Cluster shop = sandbox.example(
                    "import.yaml", "shop", "backup: {repository: %s}".formatted(Store.repository(sandbox)));

            assertThat(shop.await("Ready", "False", "ImportBlocked").message())
                    .contains(
                            "REPLICATION",
                            "cannot read",
                            "GRANT CREATE",
                            "no replica identity",
                            "public.keyless",
                            "public.pgbench_history");
            assertThat(source.leftovers()).isEmpty();
            source.prepare().sql(superuser ? "alter role importer superuser" : "");
            follow(shop);

            assertThat(sandbox.client("shop-app")
                            .shell("psql \"$(<uri)\" -c select")
                            .refusal())
                    .contains("pg_hba.conf");
            assertThat(shop.status().backup()).isNull();
            Lab.await("the metric")
                    .untilAsserted(() -> assertThat(Operator.get("/metrics"))
                            .containsPattern("hugepg_cluster_import_retained_bytes.*" + sandbox.namespace()));
            assertThat(shop.primary()
                            .shell("cat /proc/[0-9]*/cmdline || true; psql -c 'table pg_subscription'")
                            .ok())
                    .contains("hugepg_import")
                    .doesNotContain("s3cret");

            shop.annotate("cutover", "1");
            assertThat(shop.await("Imported", "False", "still takes writes").message())
                    .contains("role owner", "pgbench");
            source.sql("""
                    set role owner;
                    create index added on keyless (note);
                    update keyless set note = 'changed'; update documents set body = '[]'; insert into scratch values (3);
                    insert into orders (price) values (7); select lo_put(4242, 0, 'A');
                    refresh materialized view totals; refresh materialized view early;
                    """);
            assertThat(source.stopPgbench()).doesNotContain("error", "aborted");
            shop.await("Imported", "False", "changed at the source: index public.added");
            source.sql("alter role owner nologin");
            shop.sql("\\connect shop\ncreate index added on keyless (note)");
            String notes = imported(shop);
            source.sql("alter role owner login");

            assertSame(source, shop);
            assertThat(shop.sql("\\connect shop\ninsert into orders (price) values (1) returning id"))
                    .isEqualTo("1002");
            assertThat(shop.primary()
                                    .shell("PGPASSWORD=owner psql -h shop-rw -U owner shop -c select")
                                    .exit()
                            == 0)
                    .isEqualTo(superuser);
            assertThat(notes.contains("set them here: Odd \"Role\", owner."))
                    .as(notes)
                    .isEqualTo(!superuser);
            shop.await("BackupHealthy", "True");
            assertThat(shop.primary().log()).doesNotContain("multiple primary keys");
            assertThat(shop.primary().log()
                            + sandbox.kubectl("get", "hpg,configmap,events,pods", "-o", "yaml")
                                    .ok()
                            + Operator.kubectl("logs", "deployment/hugepg").ok())
                    .doesNotContain("s3cret");
        }
    }

    @Test
    void itSurvivesKillsInEveryPhase() {
        try (SourceServer source = new SourceServer(17).fill(2)) {
            // Building this index takes some seconds.
            source.sql("""
                    set role owner;
                    create function slow(int) returns int immutable language sql as 'select $1 from pg_sleep(0.008)';
                    create index on events_new (slow(id));
                    """);
            sandbox.secret("old-db", source.secret());
            Cluster shop = sandbox.example("import.yaml", "shop");
            shop.await("Ready", "False", "ImportBlocked");
            strike(shop, "Checking");

            source.startPgbench();
            source.sql("alter role importer superuser");
            source.hold("locker", "lock table scratch");
            source.prepare();
            strike(shop, "Copying");
            source.end("locker");
            strike(shop, "Indexing");
            follow(shop);
            strike(shop, "Following");

            source.shell("pg_ctl restart -l log -m fast").ok();
            source.startPgbench();
            source.sql("alter table orders add note text; insert into orders (price) values (1)");
            shop.await("Imported", "False", "cannot be applied");
            strike(shop, "CatchingUp");
            shop.sql("\\connect shop\nalter table orders add note text; delete from keyless");
            shop.annotate("cutover", "1");
            strike(shop, "CuttingOver");
            source.sql("refresh materialized view totals; refresh materialized view early");
            source.stopPgbench();
            imported(shop);

            assertSame(source, shop);
        }
    }

    @Test
    void aLostSlotStartsTheCopyAgainAndNothingIsLeftBehind() {
        try (SourceServer source = new SourceServer(17).fill(1).prepare()) {
            sandbox.secret("old-db", source.secret());
            Cluster shop = sandbox.example("import.yaml", "shop");
            follow(shop);
            source.sql("""
                    select pg_terminate_backend(active_pid, 5000) from pg_replication_slots;
                    select pg_drop_replication_slot(slot_name) from pg_replication_slots;
                    insert into keyless values ('unseen');
                    """);
            shop.primary().awaitSql("\\connect shop\nselect count(*) from keyless", "3");
            follow(shop);

            source.hold("locker", "lock table pg_publication_rel");
            sandbox.kubectl("delete", "secret", "old-db").ok();
            shop.patch("import: null");
            strike(shop, "Abandoning");
            source.end("locker");
            shop.await("Imported", "False", "Abandoned");
            assertThat(source.leftovers()).isEmpty();
            assertThat(shop.awaitReady().sql("select count(*) from pg_database where datname = 'shop'"))
                    .isEqualTo("0");

            sandbox.secret("old-db", source.secret());
            Cluster deleted = sandbox.cluster("deleted", "storage: {size: 2Gi}\nimport: {sourceSecret: old-db}");
            follow(deleted);
            assertThat(deleted.condition("Imported").orElseThrow().message())
                    .contains(source.sql("select pubname from pg_publication"));
            Operator.whileStopped(() -> {
                deleted.delete();
                Lab.await("the source to be cleared").until(source::leftovers, String::isEmpty);
            });
        }
    }

    @Test
    void anOfflineImportOverTlsBringsTheDatabasePostgresAndOpensByItself() {
        Cluster old = sandbox.cluster(
                        "old", "storage: {size: 1Gi}\nroles: [{name: admin, login: true, superuser: true}]")
                .awaitReady();
        old.sql(
                "create table here as select 1 as n;\n\\connect app\nset role app; create table there (n serial); insert into there default values");

        Cluster shop = sandbox.cluster(
                "shop",
                "storage: {size: 1Gi}\npooler: {instances: 1}\nimport: {sourceSecret: old-role-admin, mode: Offline}");

        assertThat(imported(shop)).contains("Imported app, postgres.");
        assertThat(shop.sql("table here")).isEqualTo("1");
        assertThat(new LabPooler(shop)
                        .client()
                        .shell("psql \"$(<pooler-uri)\" -XqAtc 'insert into there default values returning n'")
                        .ok())
                .isEqualTo("2");
        old.patch("import: {sourceSecret: shop-app}").await("Stalled", "True", "This cluster has data");
        assertThat(old.sql("table here")).isEqualTo("1");
    }

    @Test
    void badInputIsRefusedByName() {
        try (SourceServer source = new SourceServer(18).prepare()) {
            Cluster shop = sandbox.example(
                    "import.yaml", "shop", "instances: 1\nrestore: {repository: {volume: {claimName: any}}}");
            shop.await("Stalled", "True", "either spec.import or spec.restore");
            shop.patch("restore: null").await("Ready", "False", "There is no Secret old-db");

            Map<String, String> wrong = new HashMap<>(source.secret());
            wrong.put("password", "wrong");
            sandbox.secret("old-db", wrong);
            shop.await("Ready", "False", "Correct username and password");
            wrong.put("port", "5399");
            sandbox.secret("old-db", wrong);
            shop.await("Ready", "False", "The source is unreachable");
            sandbox.secret("old-db", source.secret());
            shop.await("Ready", "False", "newer than this cluster's 17");

            assertThat(source.leftovers()).isEmpty();
        }
    }

    private static void strike(Cluster shop, String phase) {
        Strikes.await(shop, "Import", phase);
        String primary = Lab.await("a primary")
                .until(shop::labelledPrimary, found -> found.size() == 1)
                .get(0)
                .podName();
        String uid = new LabInstance(shop.sandbox(), primary.replaceFirst("-0$", ""))
                .pod()
                .getMetadata()
                .getUid();
        Strikes.in(shop, "Import", phase, primary::equals);
        Lab.await("the pod to go")
                .until(() -> shop.pods().stream()
                        .noneMatch(pod -> pod.getMetadata().getUid().equals(uid)));
        if (!Set.of("Indexing", "Abandoning").contains(phase)) {
            shop.awaitStreaming();
            Lab.await("the status to follow")
                    .until(() -> shop.labelledPrimary().stream()
                            .anyMatch(found -> found.name().equals(shop.status().primary())));
        }
    }

    private static void follow(Cluster shop) {
        Lab.await("the import to follow")
                .atMost(Duration.ofMinutes(6))
                .until(
                        () -> shop.condition("Imported"),
                        found -> found.filter(it -> it.reason().equals("Following"))
                                .isPresent());
    }

    private static String imported(Cluster shop) {
        String notes = Lab.await("the cutover")
                .atMost(Duration.ofMinutes(4))
                .until(
                        () -> shop.condition("Imported"),
                        found -> found.filter(it -> it.status().equals("True")).isPresent())
                .orElseThrow()
                .message();
        shop.awaitReady();
        return notes;
    }

    private static void assertSame(SourceServer source, Cluster shop) {
        String dump = "pg_dump --schema-only %s | grep -vE '^(-- Dumped|\\\\(un)?restrict)'";
        assertThat(shop.primary().shell(dump.formatted("shop")).ok())
                .contains("CREATE POLICY own")
                .isEqualTo(shop.primary()
                        .shell("PGPASSWORD=owner "
                                + dump.formatted(
                                        "-h %s -p %d -U owner shop".formatted(SourceServer.HOST, source.port())))
                        .ok());
        assertThat(shop.sql("\\connect shop\n" + CHECKSUMS))
                .contains("private|2|", "large object")
                .isEqualTo(source.sql(CHECKSUMS));
        assertThat(source.leftovers()).isEmpty();
    }
}
