package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.SteadyWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who gets in through the pooler, and its TLS. */
@Tag("pooler")
class SignInIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster shop;
    private static LabPooler pooler;
    private static ClientPod client;

    @BeforeAll
    static void start() {
        shop = sandbox.cluster("shop", "storage: {size: 1Gi}\npooler: {}\nnetworkPolicy: {from: []}")
                .awaitReady();
        pooler = new LabPooler(shop);
        client = pooler.client();
    }

    @Test
    void aRoleMadeByHandSignsInAndItsNewPasswordIsFollowed() {
        shop.sql("create role \"Hand Made\" login password 'first'");
        assertThat(signIn(client, "Hand Made", "first", "app").ok()).isEqualTo("Hand Made");

        shop.sql("alter role \"Hand Made\" password 'second'");

        assertThat(signIn(client, "Hand Made", "first", "app").refusal()).contains("authentication failed");
        assertThat(signIn(client, "Hand Made", "second", "app").ok()).isEqualTo("Hand Made");
    }

    @ParameterizedTest
    @CsvSource({
        "raised, superuser",
        "expired, valid until '2001-01-01'",
        "locked, nologin",
        "barred, connection limit 0",
        "blank, password null"
    })
    void aRoleIsKeptOutEvenWhileItsServerConnectionsAreOpen(String role, String change) {
        shop.sql("create role " + role + " login password 'secret'");
        pooler.pods()
                .forEach(pod -> signIn(
                                client,
                                role,
                                "secret",
                                "app hostaddr=" + pod.getStatus().getPodIP())
                        .ok());

        shop.sql("alter role " + role + " " + change);

        assertThat(signIn(client, role, "secret", "app").refusal())
                .contains("SASL authentication failed")
                .isEqualTo(signIn(client, "no such role", "secret", "app").refusal());
    }

    @Test
    void aRolesNewSettingReachesAPoolThatIsOpen() {
        shop.sql("create role hurried login password 'secret'");
        String show = "PGPASSWORD=secret psql -h "
                + pooler.pods().get(0).getStatus().getPodIP() + " -U hurried app -XAtc 'show statement_timeout'";
        assertThat(client.shell(show).ok()).isEqualTo("0");

        shop.sql("alter role hurried set statement_timeout = '9s'");

        Lab.await("the setting")
                .atMost(Duration.ofSeconds(60))
                .until(() -> client.shell(show).ok(), "9s"::equals);
    }

    @Test
    void aRevokedRightToConnectIsFollowed() {
        shop.sql("create role visitor login password 'secret'; create database private");
        String there = "private hostaddr=" + pooler.pods().get(0).getStatus().getPodIP();
        signIn(client, "visitor", "secret", there).ok();

        shop.sql("revoke connect on database private from public");

        Lab.await("a refusal")
                .until(() ->
                        signIn(client, "visitor", "secret", there).err().contains("permission denied for database"));
    }

    @Test
    void neitherTheConsoleNorTheLookupIsOpenToClients() {
        String own = sandbox.secret("shop-tls").get("pooler-password");
        String password = sandbox.secret("shop-app").get("password");
        assertThat(signIn(client, "hugepg_pooler", own, "postgres").refusal()).contains("FATAL");
        assertThat(signIn(client, "postgres", password, "app").refusal()).contains("FATAL");
        assertThat(signIn(client, "app", password, "pgbouncer").refusal()).contains("not allowed");
        assertThat(signIn(client, "app", password, "hugepg_lookup").refusal()).contains("login rejected");
        assertThat(signIn(client, "app", password, "app sslmode=disable").refusal())
                .contains("SSL required");

        String lookUp =
                "psql \"$(<uri)\" -XAt -c '\\connect postgres' -c \"select count(*) from hugepg_pooler.lookup('app')\"";
        assertThat(client.shell(lookUp).refusal()).contains("permission denied");
        shop.sql("grant hugepg_pooler to app");
        assertThat(client.shell(lookUp).ok()).endsWith("\n0");
        shop.sql("revoke hugepg_pooler from app");
    }

    @Test
    void theLookupIgnoresTheSearchPathAndIsMended() {
        assertThat(shop.sql("""
                create schema trap;
                create function trap.starts_with(text, text) returns boolean return false;
                grant usage on schema trap to public;
                set session authorization hugepg_pooler;
                set search_path = trap, pg_catalog;
                select name from hugepg_pooler.lookup('app');
                """)).isEqualTo("app");

        shop.sql(
                "alter function hugepg_pooler.lookup reset search_path; grant execute on function hugepg_pooler.lookup to public");
        shop.annotate("nudge", "mend");

        shop.primary()
                .awaitSql(
                        "select proconfig is not null and not has_function_privilege('app', oid, 'execute') from pg_proc where proname = 'lookup'",
                        "t");
    }

    @Test
    void theRulesOfHbaApplyToTheClientsOwnAddress() {
        ClientPod other = pooler.client("other");
        String address = sandbox.kubectl("get", "pod", other.name(), "-o", "jsonpath={.status.podIP}")
                .ok();
        shop.sql("""
                create role banned;
                create role near login password 'secret';
                create role far login password 'secret';
                create role joiner login password 'secret';
                create role temp_1 login password 'secret';
                create role certified login password 'secret';
                            create role U&"temp_\\000A" login;
                """);
        shop.patch("""
                postgres:
                  hba:
                  - hostssl all near %1$s/32 scram-sha-256
                  - host all near all reject
                  - host all far %1$s 255.255.255.255 reject
                  - host app +banned,/^temp_ 10.1.2.3/8 reject
                  - hostssl all certified all cert
                  - host all %2$s all reject
                """.formatted(
                                address,
                                IntStream.range(0, 60)
                                        .mapToObj(number -> "+group" + number)
                                        .collect(Collectors.joining(","))))
                .awaitReady();
        try {
            Lab.await("Postgres to admit the pooler")
                    .until(() -> signIn(other, "near", "secret", "app").exit() == 0);
            signIn(client, "far", "secret", "app").ok();
            signIn(client, "joiner", "secret", "app").ok();
            signIn(client, "temp_1", "secret", "postgres").ok();
            for (Outcome refused : List.of(
                    signIn(client, "near", "secret", "app"),
                    signIn(other, "far", "secret", "app"),
                    signIn(client, "temp_1", "secret", "app"),
                    signIn(client, "certified", "secret", "app"))) {
                assertThat(refused.refusal()).contains("login rejected");
            }

            shop.sql("grant banned to joiner");

            Lab.await("the new member to be refused")
                    .until(() -> signIn(client, "joiner", "secret", "app").err().contains("login rejected"));
        } finally {
            shop.patch("postgres: {hba: null}").awaitReady();
        }
    }

    @Test
    void bothSidesHaveTlsWhichIsRenewedUnderOpenConnections() {
        assertThat(client.shell(
                                "psql \"$(<pooler-uri)&sslmode=verify-full&sslrootcert=ca.crt\" -XAtc 'select ssl from pg_stat_ssl where pid = pg_backend_pid()'")
                        .ok())
                .isEqualTo("t");
        assertThat(pooler.setting("server_tls_sslmode")).containsOnly("verify-ca");
        SteadyWriter held = SteadyWriter.start(client, "held", "");
        SteadyWriter connecting = SteadyWriter.start(client, "connecting", "--connect");
        List<String> before = serials();

        sandbox.kubectl("patch", "secret", "shop-tls", "--patch", "data: {pooler.crt: null, tls.crt: null}")
                .ok();
        shop.annotate("nudge", "renew");

        Lab.await("new certificates on both sides").until(() -> Collections.disjoint(serials(), before));
        pooler.pods().forEach(pod -> pooler.shell(pod, "psql -c reconnect").ok());
        held.finish();
        connecting.finish();
    }

    @Test
    void onlyTheOperatorCanPauseAPod() {
        String ask = """
                echo '{"ask": "status"}' | timeout 2 openssl s_client -quiet -connect %s:8008 %s 2>&1 || true
                """;
        String address = pooler.pods().get(0).getStatus().getPodIP();

        assertThat(shop.primary().shell(ask.formatted(address, "")).ok())
                .contains("certificate required")
                .doesNotContain("Serving");
        assertThat(shop.primary()
                        .shell(ask.formatted(
                                address, "-cert /etc/hugepg/tls/replication.crt -key /etc/hugepg/tls/replication.key"))
                        .ok())
                .contains("shop-pooler")
                .doesNotContain("Serving");
        assertThat(pooler.shell(pooler.pods().get(0), "ls /etc/hugepg/tls").ok().lines())
                .containsExactlyInAnyOrder("ca.crt", "trust.crt", "pooler.crt", "pooler.key", "pooler-password");
    }

    /** The lab enforces no policy, so this checks the rules against the real pods' labels. */
    @Test
    void theNetworkPoliciesCoverThePoolerAndLetItThrough() {
        var policies = Lab.client().network().networkPolicies().inNamespace(sandbox.namespace());
        var own = policies.withName("shop-pooler").require().getSpec();
        var labels = pooler.pods().get(0).getMetadata().getLabels();

        assertThat(labels).containsAllEntriesOf(own.getPodSelector().getMatchLabels());
        assertThat(own.getIngress())
                .extracting(rule -> rule.getPorts().get(0).getPort().getIntVal())
                .containsExactly(8008, 5432);
        assertThat(Operator.pods().get(0).getMetadata().getLabels())
                .containsAllEntriesOf(own.getIngress()
                        .get(0)
                        .getFrom()
                        .get(0)
                        .getPodSelector()
                        .getMatchLabels());
        for (var rule : List.of(
                own.getIngress().get(1),
                policies.withName("shop-postgres")
                        .require()
                        .getSpec()
                        .getIngress()
                        .get(1))) {
            assertThat(rule.getFrom())
                    .singleElement()
                    .satisfies(peer -> assertThat(labels)
                            .containsAllEntriesOf(peer.getPodSelector().getMatchLabels()));
        }
    }

    private static List<String> serials() {
        return Stream.concat(
                        Stream.of("shop-rw"),
                        pooler.pods().stream().map(pod -> pod.getStatus().getPodIP()))
                .map(host -> client.shell("openssl s_client -starttls postgres -connect " + host
                                + ":5432 </dev/null 2>/dev/null | openssl x509 -noout -serial")
                        .ok())
                .toList();
    }

    /** {@code database} may be followed by more of a connection string. */
    private static Outcome signIn(ClientPod from, String role, String password, String database) {
        return sandbox.kubectl(
                "exec",
                from.name(),
                "--",
                "psql",
                "host=shop-pooler sslmode=require user='%s' password=%s dbname=%s".formatted(role, password, database),
                "-XAtc",
                "select current_user");
    }
}
