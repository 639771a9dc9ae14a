package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The longest wait between two acknowledged writes: over a whole resize, against over a bare Patroni switchover. */
final class WriteGap {
    /** Logs the time and the server of each acknowledged row. The image has psycopg2 for Patroni. */
    private static final String WRITER = """
            python3 -u - >/tmp/%1$s.acknowledged 2>/tmp/errors <<'PYTHON' &
            import time, psycopg2
            session = None
            while True:
                try:
                    if session is None:
                        session = psycopg2.connect(open("%1$s").read(), connect_timeout=2)
                        session.autocommit = True
                    cursor = session.cursor()
                    cursor.execute("insert into writes default values returning host(inet_server_addr())")
                    print(time.monotonic(), cursor.fetchone()[0])
                except psycopg2.Error:
                    session = None
                time.sleep(0.02)
            PYTHON
            """;

    private final Cluster cluster;
    private final ClientPod client;

    private final String uri;

    /** Starts a writer that connects with this key of the client's Secret. */
    WriteGap(Cluster cluster, ClientPod client, String uri) {
        this.cluster = cluster;
        this.client = client;
        this.uri = uri;
        client.shell("psql \"$(<uri)\" -c 'create table if not exists writes (at timestamptz default now())'\n"
                        + WRITER.formatted(uri))
                .ok();
    }

    static Comparison measure(Sandbox sandbox) {
        Cluster cluster =
                sandbox.cluster("shop", "instances: 2\nstorage: {size: 1Gi}").awaitReady();
        WriteGap row = new WriteGap(cluster, sandbox.client("shop-app"), "uri");
        List<Round> rounds = IntStream.range(0, Round.count(3))
                .mapToObj(round -> Round.inTurn(
                        round,
                        () -> row.gap(successor -> row.resize(round % 2 == 0 ? "256MB" : "128MB")),
                        () -> row.gap(Switchovers::byPatroni)))
                .toList();
        return new Comparison(
                "Write gap in a resize, against a bare Patroni switchover", "s", new Target.AtMost(1.1), rounds, "");
    }

    private void resize(String buffers) {
        cluster.patch("postgres: {parameters: {shared_buffers: %s}}".formatted(buffers))
                .awaitReady();
        for (LabInstance instance : cluster.instances()) {
            assertThat(instance.sql("show shared_buffers; show huge_pages_status"))
                    .isEqualTo(buffers + "\non");
        }
    }

    double gap(Consumer<LabInstance> change) {
        LabInstance successor = cluster.replicas().get(0);
        int from = writes().size() - 1;
        change.accept(successor);
        Switchovers.awaitLeading(cluster, successor);
        List<Write> all = writes();
        List<Write> writes = all.subList(from, all.size());
        assertThat(writes.stream().map(Write::server).distinct())
                .as("the servers that took writes")
                .hasSize(2)
                .endsWith(successor.pod().getStatus().getPodIP());
        return IntStream.range(1, writes.size())
                .mapToDouble(i -> writes.get(i).second() - writes.get(i - 1).second())
                .max()
                .orElseThrow();
    }

    /** Every write so far, up to one that is acknowledged after this call, so that no gap is left open. */
    private List<Write> writes() {
        return client.shell("""
                        known=$(wc -l </tmp/%1$s.acknowledged)
                        until (($(wc -l </tmp/%1$s.acknowledged) > known)); do
                          ((SECONDS < 60)) || { cat /tmp/errors; exit 1; }
                          sleep 0.05
                        done
                        head -n $((known + 1)) /tmp/%1$s.acknowledged
                        """.formatted(uri))
                .ok()
                .lines()
                .map(line -> line.split(" ", -1))
                .map(fields -> new Write(Double.parseDouble(fields[0]), fields[1]))
                .toList();
    }

    private record Write(double second, String server) {}
}
