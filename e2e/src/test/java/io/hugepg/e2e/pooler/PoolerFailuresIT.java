package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The loss of the primary with no operator, and the loss of a pooler's own pods. */
@Tag("pooler")
class PoolerFailuresIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster shop;
    private static LabPooler pooler;
    private static ClientPod client;

    @BeforeAll
    static void start() {
        shop = sandbox.example(
                        "pooler.yaml", "shop", "pooler: {scheduling: {nodeSelector: {kubernetes.io/hostname: node4}}}")
                .awaitReady();
        pooler = new LabPooler(shop);
        client = pooler.client();
        client.shell("psql \"$(<pooler-uri)\" -c 'create table marks (name text)'")
                .ok();
    }

    @AfterEach
    void heal() {
        Lab.heal();
        shop.awaitStreaming().awaitReady();
    }

    @ParameterizedTest
    @ValueSource(strings = {"crash", "cut"})
    void clientsBetweenTransactionsCarryOnAtTheNewPrimary(String fault) {
        LabInstance primary = shop.primary();
        LabInstance replica = shop.replicas().get(0);
        String successor = replica.pod().getStatus().getPodIP();
        List<PsqlSession> idle = pooler.pods().stream()
                .map(pod -> PsqlSession.open(
                        client,
                        fault + pod.getMetadata().getName(),
                        "hostaddr=" + pod.getStatus().getPodIP()))
                .toList();
        PsqlSession caught = PsqlSession.open(client, fault + "-caught", "").run("begin", "BEGIN");
        SteadyWriter.start(client, fault, "--define rest=5");

        Operator.whileStopped(() -> {
            Instant struck = Instant.now();
            if (fault.equals("cut")) {
                Lab.run("cut", primary.node()).ok();
            } else {
                Lab.signal(primary.pod(), "KILL").ok();
            }
            caught.send("select 1");
            pooler.awaitMetric("has_primary", 0);
            System.out.printf(
                    "After a %s, clients were held from %s on%n", fault, Duration.between(struck, Instant.now()));
            idle.forEach(session -> session.send(
                    "insert into marks values ('" + fault + "') returning 'at ' || host(inet_server_addr())"));

            caught.await("FATAL");
            System.out.printf("and a transaction was given up after %s%n", Duration.between(struck, Instant.now()));
            if (fault.equals("cut")) {
                assertThat(pooler.metric("has_primary"))
                        .as("pods with a primary, when the old one is given up")
                        .isZero();
            }
            assertThat(client.shell("psql \"$(<pooler-uri)\" -XAtc 'select host(inet_server_addr())'")
                            .ok())
                    .as("the server of a client that arrives meanwhile")
                    .isEqualTo(successor);
            idle.forEach(session -> session.await("at " + successor));
            Lab.heal();
        });
        shop.awaitPrimary(replica);
    }

    @Test
    void anEvictedPodTakesNoNewClientAndLetsItsTransactionsEnd() {
        Pod leaving = pooler.pods().get(0);
        String address = leaving.getStatus().getPodIP();
        PsqlSession open = PsqlSession.open(client, "draining", "hostaddr=" + address)
                .run("begin; insert into marks values ('kept')", "INSERT");
        SteadyWriter arriving = SteadyWriter.start(client, "arriving", "--connect");
        var pods = Lab.client().pods().inNamespace(sandbox.namespace());
        Supplier<String> allowed =
                () -> sandbox.kubectl("get", "pdb/shop-pooler", "-o", "jsonpath={.status.disruptionsAllowed}")
                        .ok();
        Lab.await("the budget to allow one").until(allowed::get, "1"::equals);

        Instant evicted = Instant.now();
        assertThat(pods.resource(leaving).evict()).isTrue();
        assertThat(allowed.get())
                .as("evictions that the budget allows after one")
                .isEqualTo("0");

        Lab.await("the pod to stop listening")
                .until(() -> client.shell("pg_isready -h " + address).exit() == 2);
        assertThat(Duration.between(evicted, Instant.now()))
                .as("its listening, against conntrack's memory of a connection that was reset")
                .isGreaterThan(Duration.ofSeconds(10));
        open.run("commit", "COMMIT");
        Lab.await("the pod to go with its PgBouncer")
                .atMost(Duration.ofSeconds(20))
                .until(() -> pods.resource(leaving).get() == null);
        assertThat(shop.sql("\\connect app\nselect count(*) from marks where name = 'kept'"))
                .isEqualTo("1");
        arriving.finish();
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "STOP"})
    void aPgBouncerThatDiesOrHangsIsStartedAgain(String signal) {
        List<String> before = pooler.incarnations();

        pooler.shell(
                pooler.pods().get(signal.equals("KILL") ? 0 : 1),
                "kill -" + signal + " $(grep -lsx pgbouncer /proc/[0-9]*/comm | cut -d/ -f3)");

        Lab.await("another container").until(() -> !pooler.incarnations().equals(before));
        Lab.await("both pods to serve").ignoreExceptions().until(() -> pooler.metric("has_primary") == 2);
    }
}
