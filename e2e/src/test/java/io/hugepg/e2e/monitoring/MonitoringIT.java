package io.hugepg.e2e.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Drills;
import io.hugepg.e2e.moves.SourceServer;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus finds and scrapes the operator and the instances, as the chart's monitors say. */
@Tag("monitoring")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MonitoringIT {
    private static final Pattern METRIC = Pattern.compile("\\b(hugepg|pg)_\\w+");
    private static final String PLAIN = "storage: {size: 1Gi}\nhugePages: {policy: Disabled}\n";
    private static final Chart CHART = Chart.render("--set=monitoring.interval=3s");

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Prometheus prometheus;
    private static Cluster shop;
    private static Cluster small;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        shop = sandbox.example("backup-volume.yaml", "shop").patch("instances: 2\npooler: {}");
        small = sandbox.cluster("small", """
                storage: {size: 1Gi}
                resources: {limits: {memory: 128Mi}}
                hugePages: {policy: Disabled}
                """);
        prometheus = Prometheus.start(CHART, folder);
        small.awaitReady();
        shop.awaitReady().await("BackupHealthy", "True");
        new LabPooler(shop).client();
        shop.sql("select pg_create_physical_replication_slot('feed', true)");
        Lab.apply(
                        "apiVersion: hugepg.io/v1\nkind: HugePagePool\nmetadata: {name: watched}\nspec: {nodeSelector: {pool: none}}")
                .ok();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        Lab.kubectl("delete", "hpp", "watched", "--ignore-not-found").ok();
        if (prometheus != null) {
            prometheus.stop();
        }
    }

    @Test
    @Order(1)
    void theOperatorsSeriesCarryTheClustersNamespaceAndItsTrueState() {
        prometheus.await(of(shop, "hugepg_cluster_ready"), 1.0);
        prometheus.await(of(shop, "hugepg_cluster_instances_ready"), 2.0);
        prometheus.await(of(shop, "hugepg_cluster_instances_off_huge_pages"), 0.0);
        prometheus.await(of(small, "hugepg_cluster_instances_off_huge_pages", "policy='Disabled'"), 1.0);
        prometheus.await("time() - " + of(shop, "hugepg_cluster_last_backup_timestamp_seconds") + " < bool 600", 1.0);
        assertThat(prometheus.values(of(small, "hugepg_cluster_backup_healthy")))
                .isEmpty();

        double requested = requestedPages();
        assertThat(requested)
                .isGreaterThanOrEqualTo(2.0 * shop.status().hugePages().pages());
        prometheus.await("hugepg_pool_pages_advertised{pool='huge-2mi', page_size='2Mi'}", 2 * 768.0);
        prometheus.await("sum(hugepg_pool_pages_requested{page_size='2Mi'})", requested);
        prometheus.await("sum(hugepg_pool_pages_free{page_size='2Mi'})", 3 * 768 - requested);
    }

    @Test
    @Order(2)
    void everyCollectorWorksOnAPrimaryAndOnAReplica() {
        prometheus.await(of(shop, "pg_up"), 1.0, 1.0);
        prometheus.await("sum(" + of(shop, "pg_replication_is_replica") + ")", 1.0);
        prometheus.await("min(" + of(shop, "pg_scrape_collector_success") + ")", 1.0);
        prometheus.await(of(shop, "pg_exporter_last_scrape_error"), 0.0, 0.0);
    }

    @Test
    @Order(3)
    void everyQueryOfTheDashboardAndEveryMetricOfAnAlertHasData() {
        List<String> panels = CHART.dashboard().findValuesAsText("expr").stream()
                .map(query -> query.replace("$namespace", sandbox.namespace())
                        .replace("$postgres_cluster", "shop")
                        .replace("$__rate_interval", "1m"))
                .toList();
        List<String> metrics = CHART.alerts().stream()
                .flatMap(alert -> METRIC.matcher(alert.path("expr").asText()).results())
                .map(MatchResult::group)
                .distinct()
                .toList();

        Cluster source = sandbox.cluster("source", PLAIN + """
                postgres: {hba: [hostssl replication app all scram-sha-256]}
                roles: [{name: app, replication: true}]
                """);
        Drills.run(shop);
        source.awaitReady();
        try (SourceServer old = new SourceServer(17).prepare()) {
            old.sql("set role owner; create table followed (id int primary key)");
            sandbox.secret("old-db", old.secret());
            Cluster importing = sandbox.cluster("importing", PLAIN + "import: {sourceSecret: old-db}");
            Cluster standby = sandbox.cluster("standby", PLAIN + "standby: {sourceSecret: source-app}");
            for (List<String> queries : List.of(panels, metrics)) {
                assertThat(queries).isNotEmpty();
                for (String query : queries) {
                    Lab.await("data from " + query)
                            .until(() -> prometheus.values(query).stream().anyMatch(Double::isFinite));
                }
            }
            List.of(importing, standby, source).forEach(Cluster::delete);
        }
    }

    @Test
    @Order(4)
    void theExporterIsNoSuperuserAndServesOnlyItsMetrics() {
        String wal = of(small, "pg_scrape_collector_success", "collector='wal'");
        prometheus.await(wal, 1.0);
        small.sql("revoke execute on function pg_ls_waldir() from pg_monitor");
        prometheus.await(wal, 0.0);

        assertThat(small.primary().shell("""
                exec 3<>/dev/tcp/$POD_IP/9187
                printf 'GET /probe HTTP/1.0\\r\\n\\r\\n' >&3
                cat <&3""").ok()).startsWith("HTTP/1.0 404");
        assertThat(small.primary().shell("exec 3<>/dev/tcp/$POD_IP/19187").refusal())
                .contains("refused");
    }

    @Test
    @Order(5)
    void anExporterThatDiesComesBackAndPostgresNeverNotices() {
        Map<String, String> before = small.incarnations();
        String started = of(small, "process_start_time_seconds");
        double first = prometheus.values(started).get(0);

        small.primary().shell("""
                for stat in $(grep -ls '(prometheus-post)' /proc/[0-9]*/stat); do
                  read -r exporter _ _ parent _ <"$stat"
                  kill -KILL "$exporter" "$parent"
                done""").ok();

        prometheus.await(started + " > bool " + first, 1.0);
        prometheus.await(of(small, "pg_up"), 1.0);
        assertThat(small.incarnations()).isEqualTo(before);
    }

    @Test
    @Order(6)
    void aSwitchoverAndAFailoverAreCountedApart() {
        LabInstance first = shop.primary();
        LabInstance second = shop.replicas().get(0);

        shop.annotate("switchover", second.name()).awaitPrimary(second);
        prometheus.await(of(shop, "hugepg_cluster_switchovers_total"), 1.0);
        prometheus.await(of(shop, "hugepg_cluster_failovers_total"), 0.0);

        sandbox.kubectl("delete", "pod", second.podName(), "--wait=false").ok();
        prometheus.await(of(shop, "hugepg_cluster_failovers_total"), 1.0);
        prometheus.await(of(shop, "hugepg_cluster_switchovers_total"), 1.0);
        Lab.await(first.name() + " to lead")
                .until(() -> first.name().equals(shop.status().primary()));
    }

    @Test
    @Order(7)
    void seriesGoAwayWithTheirCluster() {
        String all = of(small, "", "job='hugepg-operator'");
        assertThat(prometheus.values(all)).isNotEmpty();

        small.delete();

        prometheus.await(all);
        assertThat(Operator.get("/metrics")).contains("=\"shop\"").doesNotContain("=\"small\"");
    }

    /** Of 2Mi, by the running pods of every namespace. */
    private static double requestedPages() {
        return Lab.client().pods().inAnyNamespace().withField("status.phase", "Running").list().getItems().stream()
                .flatMap(pod -> pod.getSpec().getContainers().stream())
                .map(container -> container.getResources().getRequests().get("hugepages-2Mi"))
                .filter(Objects::nonNull)
                .mapToDouble(amount -> amount.getNumericalAmount().doubleValue() / (2 << 20))
                .sum();
    }

    private static String of(Cluster cluster, String metric, String... more) {
        return "%s{namespace='%s', postgres_cluster='%s', %s}"
                .formatted(metric, sandbox.namespace(), cluster.name(), String.join(", ", more));
    }
}
