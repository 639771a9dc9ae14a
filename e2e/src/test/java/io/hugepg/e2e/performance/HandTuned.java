package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of our instances and bare pods of the same image on the same node, each with pgtune's settings for that size. */
record HandTuned(Cluster cluster, ClientPod client, int buffersMegabytes, String workMem) {

    /** A bare pod borrows the cluster's certificate and password, so the two handshakes are the same. */
    private static final String MANIFEST = """
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: %1$s}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 128Gi}}}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: %1$s-rw}
            spec: {selector: {app: %1$s}, ports: [{port: 5432}]}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: %1$s-0, labels: {app: %1$s}}
            spec:
              nodeSelector: {kubernetes.io/hostname: node1}
              securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: {type: RuntimeDefault}}
              containers:
              - name: postgres
                image: %2$s
                securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                resources: {requests: {memory: 256Mi}, limits: {hugepages-2Mi: %3$dMi}}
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
                    --huge_pages=on --huge_page_size=2MB %4$s
                volumeMounts: [{name: data, mountPath: /data}, {name: tls, mountPath: /tls}, {name: shm, mountPath: /dev/shm}]
              volumes:
              - {name: data, persistentVolumeClaim: {claimName: %1$s}}
              - {name: shm, emptyDir: {medium: Memory}}
              - {name: tls, secret: {secretName: ours-tls, defaultMode: 0640}}
            """;

    private static final String TERMS = """
            select string_agg(name || '=' || setting, ' ' order by name) from pg_settings
            where name in ('fsync', 'synchronous_commit', 'synchronous_standby_names', 'full_page_writes',
              'wal_sync_method', 'wal_level', 'data_checksums', 'shared_buffers', 'server_version')
            union all select concat_ws(' ', 'tls=' || ssl, version, cipher) from pg_stat_ssl where pid = pg_backend_pid()
            """;

    /** Starts ours, whose Service is {@code ours-rw}. Memory is four times the buffers in all. An empty work_mem is each side's own. */
    static HandTuned start(Sandbox sandbox, int buffersMegabytes, String workMem) {
        Cluster cluster = sandbox.cluster("ours", """
    storage: {size: 128Gi}
    resources: {requests: {memory: %dMi}}
    postgres: {parameters: {shared_buffers: %dMB%s}}
    scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
    """.formatted(
                        3 * buffersMegabytes, buffersMegabytes, workMem.isEmpty() ? "" : ", work_mem: " + workMem));
        return new HandTuned(cluster.awaitReady(), sandbox.client("ours-app"), buffersMegabytes, workMem);
    }

    /** Starts a bare pod, and checks that it runs on the same terms as ours. */
    LabInstance bare(String name) {
        cluster.sandbox().apply(MANIFEST.formatted(name, Lab.POSTGRES_IMAGE, buffersMegabytes + 48, pgtune()));
        Lab.await(name + " to accept clients")
                .until(() -> on(name, "pg_isready").exit() == 0);
        LabInstance bare = new LabInstance(cluster.sandbox(), name);
        List.of(cluster.primary(), bare).forEach(instance -> Buffers.assertOnPages(instance, Buffers.HUGE_PAGE));
        assertThat(terms("ours"))
                .contains("fsync=on", "synchronous_commit=on", "tls=true")
                .isEqualTo(terms(name));
        return bare;
    }

    Outcome on(String server, String script) {
        return client.shell("export PGHOST=" + server + "-rw; " + Pgbench.SIGN_IN + script);
    }

    /** For OLTP on an SSD with 100 connections. It leaves parallelism alone below four CPUs. */
    private String pgtune() {
        int memory = 4 * buffersMegabytes;
        return Stream.of(
                        "shared_buffers=" + buffersMegabytes + "MB",
                        "effective_cache_size=" + memory * 3 / 4 + "MB",
                        "maintenance_work_mem=" + memory / 16 + "MB",
                        "wal_buffers=" + Math.min(16384, buffersMegabytes * 1024 * 3 / 100) + "kB",
                        "work_mem="
                                + (workMem.isEmpty() ? (memory - buffersMegabytes) * 1024 / (108 * 3) + "kB" : workMem),
                        "min_wal_size=2GB",
                        "max_wal_size=8GB",
                        "checkpoint_completion_target=0.9",
                        "default_statistics_target=100",
                        "random_page_cost=1.1",
                        "effective_io_concurrency=200")
                .map(setting -> "--" + setting)
                .collect(Collectors.joining(" "));
    }

    private String terms(String server) {
        return on(server, "psql -XAtc \"" + TERMS + "\"").ok();
    }
}
