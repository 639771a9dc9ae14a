package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hugepg.api.Condition;
import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.OperatorWrites;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The demo's two-instance cluster, from its first query to its first changes. Tests that change it run last. */
@Tag("ci")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DatabaseIT {
    private static final long MI = 1 << 20;
    private static final int CHANGES = Order.DEFAULT + 1;

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @AutoClose
    private static OperatorWrites writes;

    private static Cluster shop;
    private static ClientPod application;

    @BeforeAll
    static void start() {
        writes = OperatorWrites.to(sandbox);
        shop = sandbox.example("two-instances.yaml", "shop").awaitReady();
        application = sandbox.client("shop-app");
    }

    @Test
    void reportsTwoInstancesOnHugePagesAndOnDifferentNodes() {
        PostgresClusterStatus status = shop.status();

        assertThat(status.observedGeneration()).isEqualTo(1);
        assertThat(status.readyInstances()).isEqualTo(2);
        assertThat(status.instances())
                .extracting(PostgresClusterStatus.Instance::role, PostgresClusterStatus.Instance::pageSize)
                .containsExactlyInAnyOrder(tuple("primary", "2Mi"), tuple("replica", "2Mi"));
        assertThat(status.instances())
                .extracting(PostgresClusterStatus.Instance::node)
                .doesNotHaveDuplicates()
                .isSubsetOf("node1", "node2", "node3");
        assertThat(status.conditions())
                .extracting(Condition::type, Condition::status)
                .contains(
                        tuple("Reconciling", "False"),
                        tuple("Stalled", "False"),
                        tuple("Schedulable", "True"),
                        tuple("HugePagesActive", "True"),
                        tuple("PreemptionExposed", "False"));
    }

    @Test
    void everyBufferIsOnA2MiPage() {
        Segment segment = Segment.afterTouchingEveryBuffer(shop.primary());

        assertThat(segment.pageSize()).isEqualTo(2 * MI);
        assertThat(segment.resident()).isGreaterThanOrEqualTo(256 * MI);
    }

    @Test
    void theRequestCoversTheWholeSegmentAndNotOnlyTheBuffers() {
        for (LabInstance instance : shop.instances()) {
            Segment segment = Segment.of(instance);

            assertThat(segment.pageSize()).isEqualTo(2 * MI);
            assertThat(segment.size()).isGreaterThan(256 * MI);
            assertThat(instance.request("hugepages-2Mi"))
                    .isBetween(segment.size(), segment.size() + 10 * MI)
                    .isEqualTo(shop.status().hugePages().pages() * 2 * MI);
            assertThat(instance.limit("memory")).isBetween(512 * MI + segment.size(), 522 * MI + segment.size());
            assertThat(instance.sql("show huge_pages; show huge_page_size")).isEqualTo("on\n2MB");
        }
    }

    @Test
    void theReplicaStreamsSynchronouslyAndBothHaveChecksums() {
        assertThat(shop.sql("select state, sync_state from pg_stat_replication"))
                .isEqualTo("streaming|quorum");
        assertThat(shop.instances())
                .extracting(it -> it.sql("show data_checksums"))
                .containsExactly("on", "on");
    }

    @Test
    void anApplicationWithOnlyTheSecretWritesOverVerifiedTlsAndReadsFromTheReplica() {
        String connect = """
                export PGHOST=$(<host) PGPORT=$(<port) PGUSER=$(<username) PGPASSWORD=$(<password) PGDATABASE=$(<dbname)
                export PGSSLMODE=verify-full PGSSLROOTCERT=ca.crt PGREQUIREAUTH=scram-sha-256
                """;

        assertThat(application.shell(connect + """
                        psql -XqAt -c "create table orders as select 'first' as item" \\
                          -c "select current_database(), pg_is_in_recovery(), current_setting('is_superuser')"
                        """).ok()).isEqualTo("app|f|off");
        Lab.await("the row on the replica")
                .untilAsserted(
                        () -> assertThat(application.shell(connect + """
                                psql -XAt -h "${PGHOST/-rw/-ro}" -c 'select item, pg_is_in_recovery() from orders'
                                """).ok()).isEqualTo("first|t"));
    }

    @Test
    void theSecretsUriConnectsAsItIs() {
        assertThat(application.shell("""
                        psql -XAt "$(<uri)" -c 'select ssl from pg_stat_ssl where pid = pg_backend_pid()'
                        """).ok()).isEqualTo("t");
        assertThat(application.shell("cat jdbc-uri").ok())
                .startsWith("jdbc:postgresql://shop-rw.%s.svc:5432/app".formatted(sandbox.namespace()));
    }

    @Test
    void refusesTheSuperuserPlainTextAndAWrongPassword() {
        String psql = "export PGHOST=$(<host) PGUSER=$(<username) PGPASSWORD=$(<password); %s psql -Xw app -c select";

        assertThat(application.shell(psql.formatted("PGUSER=postgres")).refusal())
                .contains("pg_hba.conf");
        assertThat(application.shell(psql.formatted("PGSSLMODE=disable")).refusal())
                .contains("pg_hba.conf");
        assertThat(application.shell(psql.formatted("PGPASSWORD=wrong")).refusal())
                .contains("password authentication failed");
    }

    @Test
    void patroniAnswersHealthChecksButTakesNoChangeWithoutAClientCertificate() {
        String statuses = application
                .shell("""
                python3 - <<'PYTHON'
                import http.client, ssl
                tls = ssl.create_default_context(cafile='ca.crt')
                tls.check_hostname = False
                for method, path, body in (('GET', '/liveness', None), ('PATCH', '/config', '{"ttl": 21}')):
                    connection = http.client.HTTPSConnection('%s', 8008, context=tls)
                    connection.request(method, path, body)
                    print(connection.getresponse().status)
                PYTHON
                """.formatted(shop.primary().pod().getStatus().getPodIP()))
                .ok();

        assertThat(statuses).isEqualTo("200\n403");
    }

    @Test
    void instancesHaveAReadOnlyRoot() {
        assertThat(shop.primary().shell("touch /var/lib/written").refusal()).contains("Read-only file system");
    }

    @Test
    void aParallelQueryMayUseMoreThanTheDefault64MbOfDevShm() {
        String plan = shop.sql("""
                create unlogged table wide as select g as id, repeat('x', 900) as pad from generate_series(1, 90000) g;
                analyze wide;
                set work_mem = '128MB';
                set parallel_setup_cost = 0;
                set enable_mergejoin = off;
                explain (analyze, timing off) select count(a.pad || b.pad) from wide a join wide b using (id);
                drop table wide;
                """);

        assertThat(plan).contains("Parallel Hash Join");
        assertThat(Pattern.compile("Memory Usage: (\\d+)kB").matcher(plan).results())
                .singleElement()
                .satisfies(usage -> assertThat(Long.parseLong(usage.group(1))).isGreaterThan(64 * 1024));
    }

    @Test
    @Order(CHANGES)
    void aHealthyClusterIsReconciledWithoutAWrite() {
        long before = writes.count();
        long passes = Operator.passes("postgrescluster");

        // An operator that ran no pass would write nothing either, so provoke some.
        Lab.await("five more passes").until(() -> {
            sandbox.kubectl("annotate", "--overwrite", "hpg/shop", "statefulset/shop-1", "nudge=" + System.nanoTime())
                    .ok();
            return Operator.passes("postgrescluster") >= passes + 5;
        });

        assertThat(before).as("writes that created the cluster").isPositive();
        assertThat(writes.count()).isEqualTo(before);
    }

    @Test
    @Order(CHANGES + 1)
    void aReloadableParameterReachesEveryInstanceWithNoRestart() {
        Map<String, String> before = shop.incarnations();

        shop.patch("postgres: {parameters: {work_mem: 12MB}}").awaitReady();

        assertThat(shop.instances()).extracting(it -> it.sql("show work_mem")).containsExactly("12MB", "12MB");
        assertThat(shop.incarnations()).isEqualTo(before);
    }

    @Test
    @Order(CHANGES + 2)
    void aParameterThatPostgresRefusesStallsTheClusterAndHarmsNoInstance() {
        Map<String, String> before = shop.incarnations();

        shop.patch("postgres: {parameters: {shared_bufers: 1GB}}").await("Stalled", "True", "shared_bufers");
        assertThat(shop.incarnations()).isEqualTo(before);
        assertThat(shop.status().readyInstances()).isEqualTo(2);

        shop.patch("postgres: {parameters: {shared_bufers: null}}").awaitReady();
        assertThat(shop.incarnations()).isEqualTo(before);
    }

    @Test
    @Order(CHANGES + 3)
    void scalingUpAddsAReplicaAndRestartsNothing() {
        Map<String, String> before = shop.incarnations();

        sandbox.kubectl("scale", "hpg/shop", "--replicas=3").ok();
        shop.awaitReady();

        assertThat(shop.sql("select count(*) from pg_stat_replication where state = 'streaming'"))
                .isEqualTo("2");
        assertThat(shop.incarnations()).hasSize(3).containsAllEntriesOf(before);
        assertThat(shop.instances()).extracting(LabInstance::node).containsExactlyInAnyOrder("node1", "node2", "node3");
    }
}
