package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** pgbench over TLS on one of our instances, against the same image tuned by hand in a bare pod on the same node. */
final class Overhead {
    private static final int SCALE = 10;

    /** The bare pod borrows the cluster's certificate and password, so the two handshakes are the same. */
    private static final String BARE = """
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: bare}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: bare-rw}
            spec: {selector: {app: bare}, ports: [{port: 5432}]}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: bare-0, labels: {app: bare}}
            spec:
              nodeSelector: {kubernetes.io/hostname: node1}
              securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: {type: RuntimeDefault}}
              containers:
              - name: postgres
                image: %s
                securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                resources: {requests: {memory: 256Mi}, limits: {hugepages-2Mi: 600Mi}}
                env:
                - {name: PGDATA, value: /data/pgdata}
                - {name: PGHOST, value: /tmp}
                - {name: PASSWORD, valueFrom: {secretKeyRef: {name: ours-app, key: password}}}
                command:
                - bash
                - -ec
                - |
                  initdb --data-checksums --auth-local trust --auth-host scram-sha-256 --set huge_pages=off
                  echo 'hostssl app app all scram-sha-256' >>"$PGDATA/pg_hba.conf"
                  postgres --single postgres <<SQL
                  create role app login password '$PASSWORD'
                  create database app owner app
                  SQL
                  exec postgres -h '*' -k /tmp --ssl=on --ssl_cert_file=/tls/tls.crt --ssl_key_file=/tls/tls.key \\
                    --huge_pages=on --huge_page_size=2MB --shared_buffers=512MB --effective_cache_size=8GB \\
                    --wal_buffers=16MB --min_wal_size=1GB --max_wal_size=8GB --checkpoint_timeout=30min \\
                    --random_page_cost=1.1 --effective_io_concurrency=200 --work_mem=16MB --jit=off
                volumeMounts: [{name: data, mountPath: /data}, {name: tls, mountPath: /tls}]
              volumes:
              - {name: data, persistentVolumeClaim: {claimName: bare}}
              - {name: tls, secret: {secretName: ours-tls, defaultMode: 0640}}
            """.formatted(Lab.POSTGRES_IMAGE);

    private static final String TERMS = """
            select string_agg(name || '=' || setting, ' ' order by name) from pg_settings
            where name in ('fsync', 'synchronous_commit', 'synchronous_standby_names', 'full_page_writes',
              'wal_sync_method', 'wal_level', 'data_checksums', 'shared_buffers', 'server_version')
            union all select concat_ws(' ', 'tls=' || ssl, version, cipher) from pg_stat_ssl where pid = pg_backend_pid()
            """;

    /** Prints how many processes it found, and the CPU seconds of the entry point, Patroni and their children. */
    private static final String SUPERVISION = """
            patroni=$(grep -la 'bin/patron[i]' /proc/[0-9]*/cmdline 2>/dev/null || true)
            awk -v hz="$(getconf CLK_TCK)" '{ ticks += $14 + $15 + $16 + $17 } END { print NR, ticks / hz }' \\
              /proc/1/stat ${patroni//cmdline/stat}
            """;

    private Overhead() {}

    static List<Comparison> measure(Sandbox sandbox) {
        Cluster cluster = sandbox.cluster("ours", """
                storage: {size: 2Gi}
                postgres: {parameters: {shared_buffers: 512MB}}
                scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
                """);
        sandbox.apply(BARE);
        LabInstance ours = cluster.awaitReady().primary();
        ClientPod client = sandbox.client("ours-app");
        for (String server : List.of("ours", "bare")) {
            Lab.await(server + " to accept clients")
                    .until(() -> client.shell(on(server, "pg_isready")).exit() == 0);
            client.shell(on(server, Pgbench.load(SCALE) + "; " + pgbench("select-only")))
                    .ok();
        }
        for (LabInstance instance : List.of(ours, new LabInstance(sandbox, "bare"))) {
            Buffers.assertOnPages(instance, Buffers.HUGE_PAGE);
            instance.sql("checkpoint");
        }
        assertThat(terms(client, "ours"))
                .contains("fsync=on", "synchronous_commit=on", "tls=true")
                .isEqualTo(terms(client, "bare"));
        return Stream.of("select-only", "tpcb-like")
                .map(workload -> compare(client, ours, workload))
                .toList();
    }

    /** Many short rounds, because the machine's speed drifts by more than the difference that is sought. */
    private static Comparison compare(ClientPod client, LabInstance ours, String workload) {
        double cpuBefore = supervisionSeconds(ours);
        long start = System.nanoTime();
        List<Round> rounds = IntStream.range(0, Round.count(10))
                .mapToObj(round ->
                        Round.inTurn(round, () -> tps(client, "ours", workload), () -> tps(client, "bare", workload)))
                .toList();
        double coreSeconds =
                (System.nanoTime() - start) / 1e9 * Runtime.getRuntime().availableProcessors();
        // On shared cores Patroni slows the bare pod's runs as much as ours, so that would cancel out of the ratio.
        double share = (supervisionSeconds(ours) - cpuBefore) / coreSeconds;
        return new Comparison(
                "pgbench " + workload + ", against a bare pod",
                "tps",
                new Target.AtLeast(0.97),
                rounds.stream()
                        .map(round -> new Round(round.ours(), round.baseline() / (1 - share)))
                        .toList(),
                "The baseline is credited with the %s%% of the cores that Patroni used."
                        .formatted(Scorecard.number(100 * share)));
    }

    private static double supervisionSeconds(LabInstance instance) {
        String[] answer = instance.shell(SUPERVISION).ok().split(" ", -1);
        assertThat(answer[0])
                .as("processes counted: the entry point and Patroni")
                .isEqualTo("2");
        return Double.parseDouble(answer[1]);
    }

    private static double tps(ClientPod client, String server, String workload) {
        return Pgbench.tps(client.shell(on(server, pgbench(workload))).ok());
    }

    private static String pgbench(String workload) {
        return Pgbench.RUN + " --client 8 --time 1 --builtin " + workload;
    }

    private static String terms(ClientPod client, String server) {
        return client.shell(on(server, "psql -XAtc \"" + TERMS + "\"")).ok();
    }

    private static String on(String server, String script) {
        return "export PGHOST=%s-rw PGUSER=app PGPASSWORD=$(<password) PGSSLMODE=require; %s".formatted(server, script);
    }
}
