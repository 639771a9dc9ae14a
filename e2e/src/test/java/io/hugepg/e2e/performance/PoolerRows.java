package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabPooler;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pooler's wait in a switchover, its throughput, and what it saves a client that connects for each transaction. */
final class PoolerRows {
    /** It borrows the pooler's certificate, so the handshakes are the same. */
    private static final String BY_HAND = """
            apiVersion: v1
            kind: Service
            metadata: {name: by-hand}
            spec: {selector: {app: by-hand}, ports: [{port: 5432}]}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: by-hand, labels: {app: by-hand}}
            spec:
              nodeSelector: {kubernetes.io/hostname: node4}
              securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: {type: RuntimeDefault}}
              containers:
              - name: pgbouncer
                image: %s
                securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                resources: {requests: {cpu: 100m}}
                env: [{name: PASSWORD, valueFrom: {secretKeyRef: {name: shop-app, key: password}}}]
                command:
                - bash
                - -ec
                - |
                  printf '"app" "%%s"' "$PASSWORD" >/tmp/users
                  cat >/tmp/ini <<INI
                  [databases]
                  app = host=%s
                  [pgbouncer]
                  listen_addr = *
                  listen_port = 5432
                  pool_mode = transaction
                  auth_type = scram-sha-256
                  auth_file = /tmp/users
                  log_connections = 0
                  log_disconnections = 0
                  client_tls_sslmode = require
                  client_tls_cert_file = /tls/pooler.crt
                  client_tls_key_file = /tls/pooler.key
                  server_tls_sslmode = verify-ca
                  server_tls_ca_file = /tls/trust.crt
                  INI
                  exec pgbouncer /tmp/ini
                volumeMounts: [{name: tls, mountPath: /tls}]
              volumes: [{name: tls, secret: {secretName: shop-tls, defaultMode: 0640}}]
            """;

    private static final String OWN_CPU = "awk -v hz=\"$(getconf CLK_TCK)\" '{ print ($14 + $15) / hz }' /proc/1/stat";
    private static final String TERMS =
            "psql -XAt -c '\\conninfo' -c 'select version, cipher from pg_stat_ssl where pid = pg_backend_pid()' | grep -v 'You are'";

    private PoolerRows() {}

    static List<Comparison> waits(Sandbox sandbox) {
        Cluster cluster = sandbox.example("pooler.yaml", "shop").awaitReady();
        ClientPod client = new LabPooler(cluster).client();
        WriteGap pooled = new WriteGap(cluster, client, "pooler-uri");
        WriteGap direct = new WriteGap(cluster, client, "uri");
        AtomicInteger token = new AtomicInteger();
        Supplier<List<Round>> rounds = () -> IntStream.range(0, Round.count(5))
                .mapToObj(round -> Round.inTurn(
                        round,
                        () -> pooled.gap(
                                successor -> Switchovers.byOperator(cluster, successor, token.incrementAndGet())),
                        () -> direct.gap(Switchovers::byPatroni)))
                .toList();
        Comparison usual = new Comparison(
                "Longest wait through the pooler in a switchover, against a bare Patroni switchover",
                "s",
                new Target.AtMost(0.6),
                rounds.get(),
                "");
        cluster.patch("durability: Asynchronous").awaitReady();
        return List.of(
                usual,
                new Comparison("The same with Asynchronous durability", "s", new Target.None(), rounds.get(), ""));
    }

    static List<Comparison> throughput(Sandbox sandbox) {
        Cluster cluster = sandbox.cluster(
                        "shop",
                        "storage: {size: 1Gi}\npooler: {instances: 1, scheduling: {nodeSelector: {kubernetes.io/hostname: node4}}}")
                .awaitReady();
        sandbox.apply(BY_HAND.formatted(
                Lab.POSTGRES_IMAGE, cluster.primary().pod().getStatus().getPodIP()));
        LabPooler pooler = new LabPooler(cluster);
        ClientPod client = pooler.client();
        Lab.await("the other PgBouncer")
                .until(() -> on(client, "by-hand", "pg_isready").exit() == 0);
        on(client, "shop-rw", Pgbench.load(5)).ok();
        assertThat(on(client, "shop-pooler", TERMS).ok())
                .contains("TLSv1.3|")
                .isEqualTo(on(client, "by-hand", TERMS).ok());
        return List.of(againstByHand(client, pooler), connecting(client));
    }

    private static Comparison againstByHand(ClientPod client, LabPooler pooler) {
        String run = Pgbench.RUN + " --client 8 --time 1 --select-only";
        DoubleSupplier ownCpu = () ->
                Double.parseDouble(pooler.shell(pooler.pods().get(0), OWN_CPU).ok());
        Stream.of("shop-pooler", "by-hand").forEach(host -> tps(client, host, run));
        double before = ownCpu.getAsDouble();
        long start = System.nanoTime();
        List<Round> rounds = IntStream.range(0, Round.count(40))
                .mapToObj(round ->
                        Round.inTurn(round, () -> tps(client, "shop-pooler", run), () -> tps(client, "by-hand", run)))
                .toList();
        // On shared cores the pod's own process slows both sides alike, so that would cancel out of the ratio.
        double share = (ownCpu.getAsDouble() - before)
                / ((System.nanoTime() - start) / 1e9 * Runtime.getRuntime().availableProcessors());
        return new Comparison(
                "Select-only through the pooler, against a PgBouncer configured by hand",
                "tps",
                new Target.AtLeast(0.97),
                rounds.stream().map(round -> round.crediting(share)).toList(),
                "The baseline is credited with the %s%% of the cores that the process beside PgBouncer used."
                        .formatted(Scorecard.number(100 * share)));
    }

    private static Comparison connecting(ClientPod client) {
        String run = "pgbench --no-vacuum --connect --select-only --client 4 --jobs 4 --time 2";
        List<Round> rounds = IntStream.range(0, Round.count(10))
                .mapToObj(round ->
                        Round.inTurn(round, () -> tps(client, "shop-pooler", run), () -> tps(client, "shop-rw", run)))
                .toList();
        String busy = on(client, "shop-pooler", "TIMEFORMAT=%P; { time " + run + " >/dev/null; } 2>&1")
                .ok();
        return new Comparison(
                "A new connection for each transaction, against no pooler",
                "tps",
                new Target.AtLeast(2),
                rounds,
                "Through the pooler, pgbench itself used %s%% of the cores."
                        .formatted(Scorecard.number(
                                Double.parseDouble(busy) / Runtime.getRuntime().availableProcessors())));
    }

    private static double tps(ClientPod client, String host, String command) {
        return Pgbench.tps(on(client, host, command).ok());
    }

    private static Outcome on(ClientPod client, String host, String script) {
        return client.shell("export PGHOST=" + host + "; " + Pgbench.SIGN_IN + script);
    }
}
