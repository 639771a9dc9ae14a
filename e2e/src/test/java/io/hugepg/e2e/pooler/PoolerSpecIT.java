package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A pooler's life: added to a running cluster, changed, and removed. */
@Tag("pooler")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PoolerSpecIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster shop;
    private static LabPooler pooler;
    private static ClientPod client;

    @Test
    @Order(1)
    void addingItRestartsNothingAndSpreadsTwoPods() {
        shop = sandbox.cluster("shop", "storage: {size: 1Gi}").awaitReady();
        pooler = new LabPooler(shop);
        Map<String, String> before = shop.incarnations();

        shop.patch("pooler: {}\nservices: {pooler: {type: NodePort}}").awaitReady();

        client = pooler.client();
        assertThat(shop.incarnations()).isEqualTo(before);
        assertThat(pooler.pods())
                .extracting(pod -> pod.getSpec().getNodeName())
                .hasSize(2)
                .doesNotHaveDuplicates()
                .doesNotContain(shop.primary().node());
        assertThat(pooler.setting("pool_mode")).containsOnly("transaction");
        assertThat(sandbox.kubectl("get", "service/shop-pooler", "-o", "jsonpath={.spec.type}")
                        .ok())
                .isEqualTo("NodePort");
        assertThat(sandbox.secret("shop-app"))
                .containsEntry("pooler-host", "shop-pooler." + sandbox.namespace() + ".svc")
                .containsKeys("pooler-uri", "pooler-jdbc-uri");
        assertThat(Lab.kubectl("hugepg", "status", "shop", "-n", sandbox.namespace())
                        .ok())
                .contains("2 of 2 pods ready, in Transaction mode")
                .containsPattern("shop-pooler-\\S+ +Serving +\\d +0 +39 +node");
    }

    @Test
    @Order(2)
    void parametersAndMetadataChangeUnderClientsAndBadOnesChangeNothing() {
        List<String> before = pooler.incarnations();
        SteadyWriter writer = SteadyWriter.start(client, "steady", "");

        shop.patch(
                        "metadata: {labels: {team: shop}}\npooler: {parameters: {query_wait_timeout: 5min, default_pool_size: 7}}")
                .awaitReady();
        assertThat(pooler.setting("query_wait_timeout")).containsOnly("300");
        assertThat(pooler.pods())
                .allMatch(pod -> "shop".equals(pod.getMetadata().getLabels().get("team")));

        Map.of(
                        "pool_sise: 5",
                        "spec.pooler.parameters.pool_sise: PgBouncer 1.24 has no such",
                        "auth_type: trust",
                        "spec.pooler.parameters.auth_type: The operator",
                        "default_pool_size: 40",
                        "spec.pooler.parameters.default_pool_size: With max_connections = 100")
                .forEach((bad, words) -> {
                    shop.patch("pooler: {parameters: null}")
                            .patch("pooler: {parameters: {query_wait_timeout: 9, " + bad + "}}")
                            .await("Stalled", "True", words);
                    assertThat(pooler.setting("query_wait_timeout")).doesNotContain("9");
                });
        shop.patch("pooler: {parameters: null}").awaitReady();

        assertThat(pooler.setting("query_wait_timeout")).containsOnly("120");
        writer.finish();
        assertThat(pooler.incarnations()).isEqualTo(before);
    }

    @Test
    @Order(3)
    void aRequestToCancelReachesItsQueryThroughAnyPod() {
        for (int attempt = 0; attempt < 8; attempt++) {
            PsqlSession session =
                    PsqlSession.open(client, "cancelled" + attempt, "").send("select pg_sleep(600)");
            shop.primary().awaitSql("select count(*) from pg_stat_activity where wait_event = 'PgSleep'", "1");
            session.cancel();
            session.await("canceling statement due to user request");
        }
    }

    @Test
    @Order(4)
    void busyPoolsShareAPodsConnections() {
        shop.patch("databases: [{name: second}, {name: third}]").awaitReady();
        Pod pod = pooler.pods().get(0);
        String load =
                "echo 'select pg_sleep(0.2)' >/tmp/sleep.sql; PGHOSTADDR=%s PGSSLMODE=require PGPASSWORD=$(<password) pgbench -n -h shop-pooler -U app -c 60 -T 25 -f /tmp/sleep.sql %s </dev/null &>/tmp/%<s.out &";
        String counts =
                "select string_agg(count::text, ' ') from (select count(*) from pg_stat_activity where usename = 'app' and client_addr = '%s' group by datname) as pools"
                        .formatted(pod.getStatus().getPodIP());

        client.shell(load.formatted(pod.getStatus().getPodIP(), "app")).ok();
        shop.primary().awaitSql(counts, "39");
        Stream.of("second", "third")
                .forEach(database -> client.shell(load.formatted(pod.getStatus().getPodIP(), database))
                        .ok());
        shop.primary().awaitSql(counts, "13 13 13");

        for (String database : List.of("app", "second", "third")) {
            assertThat(Lab.await("pgbench to end")
                            .until(
                                    () -> client.shell("cat /tmp/" + database + ".out")
                                            .ok(),
                                    output -> output.contains("tps =")))
                    .doesNotContain("error");
        }
    }

    @Test
    @Order(5)
    void inSessionModeAClientKeepsItsServerAndAChangeEndsIt() {
        shop.patch("pooler: {mode: Session}").awaitReady();
        PsqlSession session = PsqlSession.open(client, "session", "").run("set work_mem = '7MB'", "SET");

        assertThat(client.shell("for i in {1..8}; do psql \"$(<pooler-uri)\" -XAtc 'show work_mem'; done | sort -u")
                        .ok())
                .isEqualTo("4MB");
        session.run("show work_mem", "7MB");

        shop.patch("postgres: {parameters: {shared_buffers: 64MB}}").awaitReady();

        session.run("select 1", "FATAL");
        assertThat(shop.events("PauseGivenUp")).isEmpty();
        assertThat(client.shell("psql \"$(<pooler-uri)\" -XAtc 'show shared_buffers'")
                        .ok())
                .isEqualTo("64MB");
    }

    @Test
    @Order(6)
    void aPodThatCannotRunIsReportedWhileTheOldOnesServe() {
        List<String> before = pooler.incarnations();

        shop.patch("pooler: {image: 'localhost/no-such-image:1'}")
                .await("Ready", "False", "cannot pull localhost/no-such-image:1");

        client.shell("psql \"$(<pooler-uri)\" -c select").ok();
        shop.patch("pooler: {image: null, resources: {limits: {memory: 100Mi}}}")
                .awaitReady();
        assertThat(pooler.incarnations()).hasSize(2).doesNotContainAnyElementsOf(before);
        assertThat(pooler.pods())
                .allMatch(pod -> pod.getSpec()
                        .getContainers()
                        .get(0)
                        .getResources()
                        .getRequests()
                        .get("memory")
                        .toString()
                        .equals("100Mi"));
    }

    @Test
    @Order(7)
    void itSleepsAndWakesWithTheCluster() {
        shop.patch("hibernate: true").await("Ready", "False", "Hibernated");
        assertThat(sandbox.pods())
                .filteredOn(pod -> pod.getStatus().getPhase().equals("Running"))
                .extracting(pod -> pod.getMetadata().getName())
                .containsExactly(client.name());

        shop.patch("hibernate: false").awaitReady();
        assertThat(shop.status().pooler().readyInstances()).isEqualTo(2);
    }

    @Test
    @Order(8)
    void removingItLeavesNothing() {
        shop.patch("pooler: null").awaitReady();

        Lab.await("its objects to go")
                .until(
                        () -> sandbox.kubectl(
                                        "get",
                                        "pods,deployments,services,configmaps,serviceaccounts,roles,rolebindings,pdb",
                                        "-o",
                                        "name")
                                .ok(),
                        names -> !names.contains("pooler"));
        assertThat(shop.status().pooler()).isNull();
        assertThat(sandbox.secret("shop-app").keySet()).noneMatch(key -> key.contains("pooler"));
        assertThat(sandbox.secret("shop-tls").keySet()).noneMatch(key -> key.contains("pooler"));
        assertThat(shop.sql("select to_regrole('hugepg_pooler'), to_regnamespace('hugepg_pooler')"))
                .isEqualTo("|");
    }
}
