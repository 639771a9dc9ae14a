package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import java.time.Duration;
import java.util.List;

/** pgbench's tables, and the suite's load on them. */
final class Bank {
    private Bank() {}

    /** A unit of scale is about 15 MB. */
    static void create(Cluster cluster, int scale) {
        cluster.primary()
                .shell("pgbench --initialize --quiet --scale=" + scale + " app")
                .ok();
    }

    /** Starts pgbench, and beside it batches of 30 MB in a table that stays under 300 MB. */
    static List<Load> startLoad(Cluster cluster) {
        return List.of(Load.pgbench(cluster), Load.bulk(cluster, 100_000, Duration.ofSeconds(2), 10));
    }

    /** Each transaction adds one amount to all four tables, so a part of one that is lost makes their sums differ. */
    static void assertBalanced(Cluster cluster) {
        List<String> sums = App.sql(cluster.primary(), """
                select sum(delta) from pgbench_history;
                select sum(abalance) from pgbench_accounts;
                select sum(tbalance) from pgbench_tellers;
                select sum(bbalance) from pgbench_branches;
                """).lines().toList();
        assertThat(sums).as("pgbench's sums in %s", cluster.name()).hasSize(4).containsOnly(sums.get(0));
    }
}
