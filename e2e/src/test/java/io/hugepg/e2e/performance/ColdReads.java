package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.ArrayList;
import java.util.List;

/** Select-only on a buffer pool that nothing has touched: the default page policy against {@code Disabled}. */
final class ColdReads {
    private static final int SCALE = 60;

    /** A restart would otherwise refill the buffers, and neither would be cold. */
    private static final String SPEC = """
            storage: {size: 4Gi}
            postgres: {parameters: {shared_buffers: 1GB, max_connections: 120, pg_prewarm.autoprewarm: false}}
            scheduling: {nodeSelector: {kubernetes.io/hostname: node1}}
            """;

    private ColdReads() {}

    static Comparison measure(Sandbox sandbox) {
        Cluster huge = sandbox.cluster("huge", SPEC);
        Cluster base = sandbox.cluster("base", SPEC + "hugePages: {policy: Disabled}");
        List<Cluster> both = List.of(huge, base);
        both.parallelStream().forEach(cluster -> {
            LabInstance primary = cluster.awaitReady().primary();
            Buffers.expose(primary);
            primary.shell(Pgbench.load(SCALE)).ok();
            // Or autovacuum would analyze the new rows in the middle of a round.
            primary.sql("analyze");
        });
        List<Round> rounds = new ArrayList<>();
        for (int round = 0; round < Round.count(11); round++) {
            both.parallelStream().forEach(ColdReads::chill);
            rounds.add(Round.inTurn(round, () -> tps(huge), () -> tps(base)));
        }
        Buffers.assertOnPages(huge.primary(), Buffers.HUGE_PAGE);
        Buffers.assertOnPages(base.primary(), Buffers.BASE_PAGE);
        assertThat(base.sql("show huge_pages")).isEqualTo("off");
        return new Comparison("Cold select-only, against huge_pages=off", "tps", new Target.AtLeast(1.5), rounds, "");
    }

    /** Leaves the data in the kernel's page cache and not in the buffers, so that no run waits for the disk. */
    private static void chill(Cluster cluster) {
        LabInstance primary = cluster.primary();
        Buffers.empty(cluster, primary);
        primary.shell("find \"$PGDATA/base\" -type f -size +1M -exec cat {} + >/dev/null")
                .ok();
        Buffers.assertCold(primary);
    }

    private static double tps(Cluster cluster) {
        return Pgbench.tps(cluster.primary()
                .shell(Pgbench.RUN + " --client 100 --time 6 --builtin select-only")
                .ok());
    }
}
