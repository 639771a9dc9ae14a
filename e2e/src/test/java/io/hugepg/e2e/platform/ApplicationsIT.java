package io.hugepg.e2e.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One cluster with what applications ask for, and changes to it that restart nothing. */
@Tag("platform")
@TestMethodOrder(MethodOrderer.MethodName.class)
class ApplicationsIT {
    private static final String DATABASES = """
            databases:
              - {name: app, extensions: [pg_cron, pgaudit]}
              - {name: german, localeProvider: ICU, locale: de_DE.UTF-8, extensions: [pgvector]}
              - {name: latin, encoding: iso-8859-1, locale: C}
            """;

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster db;
    private static Map<String, String> incarnations;

    @BeforeAll
    static void start() {
        file("extra", "REGION", "north");
        db = sandbox.cluster("db", DATABASES + """
                instances: 2
                storage: {size: 1Gi}
                pod:
                  env: [{name: GREETING, value: hello}]
                  envFrom: [{configMapRef: {name: extra}}]
                  volumes: [{name: shared, emptyDir: {}}]
                  volumeMounts: [{name: shared, mountPath: /mnt/shared}]
                  sidecars:
                    - name: agent
                      image: %s
                      command: [tini, --, bash, -c, 'echo here >/out/note; exec sleep infinity']
                      resources: {requests: {cpu: 10m}}
                      volumeMounts: [{name: shared, mountPath: /out}]
                """.formatted(Lab.POSTGRES_IMAGE))
                .awaitReady();
        incarnations = db.incarnations();
    }

    @AfterEach
    void nothingRestarted() {
        assertThat(db.incarnations()).isEqualTo(incarnations);
    }

    @Test
    void aPodHasItsAdditionsAndASidecarThatFitsNowhereBlocksItsRollout() {
        assertThat(db.primary()
                        .shell("echo $GREETING $REGION $(</mnt/shared/note)")
                        .ok())
                .isEqualTo("hello north here");
        String sidecars = sandbox.kubectl("get", "hpg/db", "-o=jsonpath={.spec.pod.sidecars}")
                .ok();

        db.patch("pod: {sidecars: [{name: big, image: any, resources: {requests: {memory: 1Ti}}}]}")
                .await("Ready", "False", "RolloutBlocked");
        file("reserved", "PGPORT", "1");
        db.patch("pod: {sidecars: " + sidecars + ", envFrom: [{configMapRef: {name: reserved}}]}")
                .await("Ready", "False", "would set PGPORT");
        db.patch("pod: {envFrom: [{configMapRef: {name: extra}}], labels: {mesh: 'on'}}")
                .awaitReady();

        assertThat(db.primary().pod().getMetadata().getLabels()).containsEntry("mesh", "on");
    }

    @Test
    void declaredExtensionsArePreloadedAndUpdated() {
        assertThat(db.sql("show shared_preload_libraries")).isEqualTo("pgaudit,pg_cron,pg_prewarm");
        db.sql("\\c app\ncreate extension hstore version '1.4'; select cron.schedule('1 seconds', 'select 1')");
        db.patch(DATABASES.replace("pgaudit]", "pgaudit, hstore]")).awaitReady();

        assertThat(
                        db.sql(
                                "\\c app\nselect installed_version = default_version from pg_available_extensions where name = 'hstore'"))
                .isEqualTo("t");
        db.primary().awaitSql("\\c app\nselect bool_or(status = 'succeeded') from cron.job_run_details", "t");
    }

    @Test
    void eachDatabaseHasItsLocaleAndOneThatCannotIsExplained() {
        assertThat(db.sql("\\c german\nselect 'ä' < 'b', '[1,2]'::vector <-> '[1,3]'"))
                .isEqualTo("t|1");
        assertThat(db.sql("select pg_encoding_to_char(encoding), datcollate from pg_database where datname = 'latin'"))
                .isEqualTo("LATIN1|C");

        db.patch(
                "databases: [{name: app, extensions: [pg_cron, pgaudit]}, {name: french, locale: fr_FR.UTF-8}, {name: latin, encoding: UTF8}]");
        assertThat(db.await("Stalled", "True").message())
                .contains("localeProvider: icu and locale: fr-FR", "\"latin\" has the encoding LATIN1");
        db.patch(DATABASES).awaitReady();
    }

    @Test
    void initSqlRunsOnceAsTheOwnerAndAFailureQuotesItsLine() {
        String table = "create table items (id int);\ninsert into items values (1);\n";
        file("schema", "init.sql", table + "insert into itmes values (2);\n");
        sandbox.secret("seed", Map.of("seed.sql", "select 'hunter2'::int;"));
        db.patch(DATABASES
                + "  - {name: shop, initSql: [{configMap: schema, key: init.sql}, {secret: seed, key: seed.sql}]}");
        db.await("Stalled", "True", "line 3 of init.sql in ConfigMap schema, `insert into itmes values (2);`");
        assertThat(db.sql("\\c shop\nselect to_regclass('items') is null")).isEqualTo("t");

        file("schema", "init.sql", table);
        assertThat(db.annotate("nudge", "1")
                        .await("Stalled", "True", "line 1 of seed.sql")
                        .message())
                .contains("22P02")
                .doesNotContain("hunter2");
        assertThat(db.primary().log()).doesNotContain("hunter2");

        sandbox.secret("seed", Map.of("seed.sql", "\\c shop"));
        db.annotate("nudge", "connect").await("Stalled", "True", "Remove the \\connect");
        file("schema", "init.sql", "begin;\n" + table);
        sandbox.secret("seed", Map.of("seed.sql", "select 1;"));
        db.annotate("nudge", "open").await("Stalled", "True", "left a transaction open");

        // What ran outside a transaction is never repeated.
        sandbox.secret("seed", Map.of("seed.sql", "create index concurrently on items (id);"));
        file(
                "schema",
                "init.sql",
                table.replace("create table", "create table if not exists")
                        + "commit; begin isolation level serializable;");
        db.sql("drop database shop with (force)");
        db.annotate("nudge", "partly").await("Stalled", "True", "25001");
        file("schema", "init.sql", table);
        db.annotate("nudge", "again").await("Stalled", "True", "part of the way through");
        assertThat(db.sql("\\c shop\nselect count(*) from items")).isEqualTo("1");
        db.sql("drop database shop with (force)");
        db.annotate("nudge", "2").await("Ready", "True");
        file("schema", "init.sql", "drop table items;");
        db.patch("postgres: {parameters: {work_mem: 5MB}}").awaitReady();
        assertThat(
                        db.sql(
                                "\\c shop\nselect count(*), max(tableowner), bool_and(hasindexes) from items, pg_tables where tablename = 'items'"))
                .isEqualTo("1|app|t");
        db.patch(DATABASES).awaitReady();
    }

    @Test
    void monitoringQueriesCanOnlyReadAndABadOneCostsNoOther() {
        db.sql("\\c app\ncreate table orders as select 'new' as state; create table spare ()");
        file("metrics", "queries.yaml", """
                typo: {query: selct 1, metrics: [{n: {usage: GAUGE}}]}
                slow: {query: "select 1 as n from pg_sleep(60)", metrics: [{n: {usage: GAUGE}}]}
                writes: {query: "select set_config('role', 'postgres', false) as n", metrics: [{n: {usage: LABEL}}]}
                shop:
                  query: select state, count(*) as orders, current_user as who from orders group by 1;
                  metrics: [{state: {usage: LABEL}}, {who: {usage: LABEL}}, {orders: {usage: GAUGE, description: Orders}}]
                """);
        db.patch("monitoring: {queries: [{configMap: metrics, key: queries.yaml}]}")
                .awaitReady();

        String scrape = "exec 3<>/dev/tcp/127.0.0.1/9187; printf 'GET /metrics HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3";
        Lab.await("the metrics")
                .untilAsserted(
                        () -> assertThat(db.replicas().get(0).shell(scrape).ok())
                                .contains(
                                        "shop_orders{state=\"new\",who=\"hugepg_monitor\"} 1.0",
                                        "\npg_up 1",
                                        "failed{query=\"shop\"} 0",
                                        "failed{query=\"typo\"} 1",
                                        "failed{query=\"slow\"} 1",
                                        "failed{query=\"writes\"} 1")
                                .doesNotContainIgnoringCase("content-length"));
        Lab.await("the Events")
                .untilAsserted(() -> assertThat(db.events("QueryFailed"))
                        .anyMatch(event -> event.contains("typo: syntax error"))
                        .anyMatch(event -> event.contains("writes: permission denied")));
    }

    @Test
    void servicesNamesIdentAndBudgetsFollowTheSpec() {
        db.patch("""
                services: {rw: {type: LoadBalancer, annotations: {example.com/internal: 'true'}, loadBalancerSourceRanges: [192.0.2.7]}}
                tls: {extraNames: [DB.example.com]}
                postgres: {ident: ['people /^(.*)@example\\.com$ \\1']}
                disruptionBudgets: false
                """).awaitReady();

        assertThat(
                        service(
                                "{.spec.type} {.spec.loadBalancerSourceRanges[0]} {.metadata.annotations.example\\.com/internal}"))
                .isEqualTo("LoadBalancer 192.0.2.7/32 true");
        assertThat(sandbox.kubectl("get", "pdb", "-o=name").ok()).isEmpty();
        assertThat(db.instances())
                .allSatisfy(instance -> assertThat(
                                instance.sql("select string_agg(map_name, ',') from pg_ident_file_mappings"))
                        .isEqualTo("hugepg,people"));
        ClientPod client = sandbox.client("db-app");
        String connect =
                "PGPASSWORD=$(<password) psql \"user=app sslmode=verify-full sslrootcert=ca.crt %s\" -XAtc 'select pg_is_in_recovery()'";
        Lab.await("the new certificate")
                .until(() ->
                        client.shell(connect.formatted("host=db.example.com hostaddr=" + service("{.spec.clusterIP}")))
                                        .exit()
                                == 0);
        assertThat(client.shell("for i in {1..30}; do " + connect.formatted("host=db-r") + "; done | sort -u")
                        .ok())
                .isEqualTo("f\nt");

        db.patch("postgres: {ident: [people]}").await("Stalled", "True", "spec.postgres.ident[0]");
        db.patch("{services: null, postgres: {ident: null}, disruptionBudgets: null}")
                .awaitReady();
        assertThat(service(
                        "{.spec.type} {.spec.loadBalancerSourceRanges}{.metadata.annotations.example\\.com/internal}"))
                .isEqualTo("ClusterIP");
        assertThat(db.sql("select count(*) from pg_ident_file_mappings")).isEqualTo("1");
        assertThat(sandbox.kubectl("get", "pdb", "-o=name").ok()).endsWith("db-primary");
    }

    private static String service(String path) {
        return sandbox.kubectl("get", "service/db-rw", "-o=jsonpath=" + path).ok();
    }

    private static void file(String name, String key, String text) {
        sandbox.apply(Lab.client()
                .getKubernetesSerialization()
                .asJson(Map.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "ConfigMap",
                        "metadata",
                        Map.of("name", name),
                        "data",
                        Map.of(key, text))));
    }
}
