package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many large queries 100 clients hold open before the kernel kills a process: by default, against {@code queryMemory: Disabled}. */
final class MemoryLimit {

    private static final String SPEC = """
    storage: {size: 1Gi}
    resources: {limits: {memory: 2Gi}}
    postgres: {parameters: {max_connections: 110, work_mem: 16MB, hash_mem_multiplier: 4}}
    """;

    /** Rounding costs most at some sizes, so each round has another. */
    private static final List<Integer> ROWS = List.of(30_000, 50_000, 80_000, 130_000, 200_000);

    private static final String RAMP = """
    python3 - <<'PYTHON'
    import itertools, psycopg2
    clients = [psycopg2.connect(host="%s-rw").cursor() for _ in range(100)]
    try:
        for held, client in enumerate(itertools.cycle(clients)):
            client.execute(f"declare c{held} cursor for select n, count(*), sum(n) from (select generate_series(1, %d) as n) as s "
                           f"group by n; move 1 in c{held}")
    except psycopg2.OperationalError:
        print(held)
    PYTHON
    """;

    private static final String KILLS =
            "cat /sys/fs/cgroup/memory.events /sys/fs/cgroup/memory/memory.oom_control 2>/dev/null | grep '^oom_kill ' || true";

    private MemoryLimit() {}

    static Comparison measure(Sandbox sandbox) {
        Cluster usual = sandbox.cluster("usual", SPEC);
        Cluster plain = sandbox.cluster("plain", SPEC + "hugePages: {queryMemory: Disabled}");
        Stream.of(usual, plain).forEach(Cluster::awaitReady);
        assertThat(usual.sql("show hugepg.query_memory")).isEqualTo("on");
        ClientPod first = sandbox.client("usual-app");
        ClientPod second = sandbox.client("plain-app");
        List<Round> rounds = IntStream.range(0, Round.count(ROWS.size()))
                .mapToObj(round -> {
                    int rows = ROWS.get(round % ROWS.size());
                    return Round.inTurn(round, () -> held(usual, first, rows), () -> held(plain, second, rows));
                })
                .toList();
        return new Comparison(
                "Large queries held by 100 clients at the first kill, against no huge pages for them",
                "queries",
                new Target.AtLeast(1),
                rounds,
                "Rows in each query, by round: " + ROWS + ".");
    }

    private static double held(Cluster cluster, ClientPod client, int rows) {
        LabInstance instance = cluster.awaitReady().primary();
        Lab.await("clients to get in")
                .until(() ->
                        client.shell("pg_isready -h " + cluster.name() + "-rw").exit() == 0);
        Supplier<String> kills = () -> instance.shell(KILLS).out() + instance.restarts();
        String before = kills.get();
        String held = client.shell(Pgbench.SIGN_IN + RAMP.formatted(cluster.name(), rows))
                .ok();
        Lab.await("the kernel's kill to show").until(() -> !kills.get().equals(before));
        instance.awaitSql("select 1", "1");
        return Double.parseDouble(held);
    }
}
