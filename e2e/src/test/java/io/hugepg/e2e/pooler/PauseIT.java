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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What can go wrong during a pause, under a client that never retries. */
@Tag("pooler")
class PauseIT {
    private static final String CHECKPOINTER = "checkpointe[r]";
    private static final String PATRONI = "bin/patron[i]";

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster shop;
    private static LabPooler pooler;
    private static ClientPod client;
    private static int names;

    private LabInstance primary;
    private LabInstance replica;

    enum Moment {
        WARMING,
        CHECKPOINT,
        DRAINING,
        PAUSED,
        SWITCHING,
        RESUMING
    }

    @BeforeAll
    static void start() {
        shop = sandbox.example("pooler.yaml", "shop").awaitReady();
        pooler = new LabPooler(shop);
        client = pooler.client();
    }

    @BeforeEach
    void noteTheRoles() {
        primary = shop.awaitReady().primary();
        replica = shop.replicas().get(0);
    }

    @Test
    void aTransactionThatOutlastsThePauseLetsTheOthersGoAndIsWaitedFor() {
        SteadyWriter writer = writer();
        PsqlSession slow = pauseOnATransaction("slow");
        pooler.awaitMetric("paused", 0);

        assertThat(shop.await("Ready", "False", "TransactionsOpen").message())
                .contains("role app in database app", "(slow)");
        assertThat(shop.status().operation().kind()).isEqualTo("Switchover");
        writer.awaitProgress();
        assertThat(shop.primary()).isEqualTo(primary);

        slow.run("commit", "COMMIT");
        shop.awaitPrimary(replica);
        slow.run("select 'carried on'", "carried on");
        writer.finish();
        assertThat(shop.events("PauseGivenUp")).anyMatch(message -> message.contains("(slow)"));
    }

    @Test
    void afterTwoMinutesTheChangeGoesAheadAndSaysWhoseSessionItEnded() {
        SteadyWriter writer = writer();
        PsqlSession endless = PsqlSession.open(client, "endless", "").run("begin", "BEGIN");
        Instant asked = Instant.now();
        askForASwitchover();

        Lab.await("the switchover")
                .atMost(Duration.ofMinutes(4))
                .until(() -> replica.name().equals(shop.status().primary()));

        assertThat(Instant.now()).isAfter(asked.plusSeconds(120));
        endless.run("select 1", "FATAL");
        assertThat(shop.events("SessionsEnded"))
                .singleElement()
                .asString()
                .contains("role app in database app from "
                        + sandbox.kubectl("get", "pod", client.name(), "-o", "jsonpath={.status.podIP}")
                                .ok() + " (endless)");
        writer.finish();
    }

    @ParameterizedTest
    @EnumSource
    void writesFlowAgainWhenTheOperatorIsKilled(Moment moment) {
        SteadyWriter writer = writer();
        Pod operator = Operator.pods().get(0);
        Runnable cure = reach(moment);
        Lab.signal(operator, "KILL").ok();
        cure.run();

        Operator.whileStopped(() -> {
            pooler.awaitMetric("paused", 0);
            Duration wait = writer.finish();
            System.out.printf("With the operator killed in %s, the longest wait was %s%n", moment, wait);
            assertThat(wait).isLessThan(Duration.ofSeconds(15));
        });
        shop.awaitPrimary(replica);
    }

    /** Starts a switchover and holds it at that moment. Returns what lets it go on. */
    private Runnable reach(Moment moment) {
        return switch (moment) {
            case WARMING -> {
                askForASwitchover();
                Lab.await("warming")
                        .pollInterval(Duration.ofMillis(20))
                        .until(() -> shop.status().operation() != null);
                yield () -> {};
            }
            case CHECKPOINT -> {
                holdAtTheCheckpoint();
                yield () -> primary.signal("CONT", CHECKPOINTER);
            }
            case DRAINING -> {
                PsqlSession slow = pauseOnATransaction("draining");
                yield () -> slow.run("commit", "COMMIT");
            }
            case PAUSED -> {
                holdAtTheCheckpoint();
                primary.signal("STOP", PATRONI);
                primary.signal("CONT", CHECKPOINTER);
                pooler.awaitMetric("paused", 2);
                yield () -> primary.signal("CONT", PATRONI);
            }
            case SWITCHING -> {
                askForASwitchover();
                pooler.awaitMetric("has_primary", 0);
                yield () -> {};
            }
            case RESUMING -> {
                askForASwitchover();
                pooler.awaitMetric("has_primary", 0);
                pooler.awaitMetric("has_primary", 2);
                yield () -> {};
            }
        };
    }

    @Test
    void aChangeThatIsWithdrawnDuringALongCheckpointIsNotMade() {
        holdAtTheCheckpoint();
        sandbox.kubectl("annotate", "hpg/shop", "hugepg.io/switchover-").ok();
        primary.awaitSql(
                "select count(*) from pg_stat_activity where query = 'checkpoint' and query_start < now() - interval '11 s'",
                "1");

        primary.signal("CONT", CHECKPOINTER);

        assertThat(shop.awaitReady().primary()).isEqualTo(primary);
    }

    @Test
    void aRoleWithAConnectionLimitKeepsItsClientsOnEveryPod() {
        shop.patch("roles: [{name: app, connectionLimit: 6}]").awaitReady();
        Lab.await("each pod to take its part")
                .until(() -> pooler.pods().stream()
                        .allMatch(pod -> pooler.shell(pod, "cat /tmp/pgbouncer.ini")
                                .ok()
                                .contains("app = max_user_connections=3")));
        pooler.pods().forEach(pod -> pooler.shell(pod, "psql -c reconnect").ok());
        SteadyWriter writer = SteadyWriter.start(client, "limited", "--client 24 --jobs 24");

        shop.switchOverTo(replica);

        writer.finish();
        shop.patch("roles: [{name: app}]").awaitReady();
    }

    @Test
    void aPodThatDoesNotAnswerStallsNoOther() {
        Pod frozen = pooler.pods().get(0);
        PsqlSession other = PsqlSession.open(
                client, "other", "hostaddr=" + pooler.pods().get(1).getStatus().getPodIP());
        Lab.signal(frozen, "STOP").ok();
        try {
            askForASwitchover();
            Lab.await("the switchover")
                    .until(() -> replica.name().equals(shop.status().primary()));
            other.run(
                    "select 'at ' || host(inet_server_addr())",
                    "at " + replica.pod().getStatus().getPodIP());
            assertThat(shop.events("PoolerNotPaused"))
                    .anyMatch(message -> message.contains(frozen.getMetadata().getName()));
        } finally {
            Lab.signal(frozen, "CONT");
        }
    }

    @Test
    void aPodThatStartsDuringAPauseTakesClientsOnlyAfterIt() {
        SteadyWriter writer = SteadyWriter.start(client, "arriving", "--connect");
        holdAtTheCheckpoint();
        shop.patch("pooler: {instances: 3}");
        Lab.await("a third pod")
                .pollInterval(Duration.ofMillis(50))
                .until(() -> pooler.pods().size() == 3);
        primary.signal("CONT", CHECKPOINTER);

        shop.awaitPrimary(replica);

        pooler.awaitMetric("has_primary", 3);
        writer.finish();
        shop.patch("pooler: {instances: 2}").awaitReady();
    }

    /** The transaction begins after the operator has looked for long ones, so only the pause itself meets it. */
    private PsqlSession pauseOnATransaction(String name) {
        PsqlSession session = PsqlSession.open(client, name, "");
        holdAtTheCheckpoint();
        session.run("begin", "BEGIN");
        primary.signal("CONT", CHECKPOINTER);
        pooler.awaitMetric("paused", 2);
        return session;
    }

    private void holdAtTheCheckpoint() {
        primary.signal("STOP", CHECKPOINTER);
        askForASwitchover();
        primary.awaitSql(
                "select count(*) from pg_stat_activity where application_name = 'hugepg' and query = 'checkpoint'",
                "1");
    }

    private void askForASwitchover() {
        shop.annotate("switchover", replica.name() + "@" + ++names);
    }

    private static SteadyWriter writer() {
        return SteadyWriter.start(client, "writer" + ++names, "");
    }
}
