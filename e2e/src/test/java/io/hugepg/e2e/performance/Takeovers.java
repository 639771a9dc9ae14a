package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Throughput just after a replica takes over, against throughput just before. */
final class Takeovers {

    private static final int SCALE = 30;

    private final Cluster cluster;
    private final Readers readers;

    private Takeovers(Sandbox sandbox) {
        // Without autoprewarm a former primary comes back cold, so only hugepg can warm it for the next round.
        cluster = sandbox.cluster("shop", """
    instances: 2
    storage: {size: 2Gi}
    postgres: {parameters: {shared_buffers: 512MB, pg_prewarm.autoprewarm: false}}
    """).awaitReady();
        ClientPod client = ClientPod.start(sandbox, "shop-app", "client", "node4");
        Buffers.expose(cluster.primary());
        client.shell(Pgbench.load(SCALE) + " \"$(<uri)\"").ok();
        cluster.sql("""
    \\connect app
    analyze;
    checkpoint;
    set enable_seqscan = off;
    select count(filler) from pgbench_accounts where aid > 0;
    """);
        LabInstance replica = cluster.replicas().get(0);
        // Replaying the load has warmed it, and a restart would replay it again unless this moves its starting point.
        replica.sql("checkpoint");
        Buffers.empty(cluster, replica);
        Switchovers.awaitLeading(cluster, cluster.primary());
        cluster.instances().forEach(instance -> Buffers.assertOnPages(instance, Buffers.HUGE_PAGE));
        readers = new Readers(client);
    }

    static Comparison planned(Sandbox sandbox) {
        Takeovers row = new Takeovers(sandbox);
        List<Handover> handovers = IntStream.range(0, Round.count(6))
                .mapToObj(round -> row.handOver(to -> Switchovers.byOperator(row.cluster, to, round), () -> {}))
                .toList();
        assertThat(sandbox.events())
                .extracting(Event::getReason)
                .contains("Warmed", "Switchover")
                .doesNotContain("WarmingFailed");
        return compare(
                "First 5 s after a planned switchover, against steady state", new Target.AtLeast(0.95), handovers);
    }

    static List<Comparison> afterNodeDeaths(Sandbox sandbox) {
        Takeovers row = new Takeovers(sandbox);
        try {
            List<Handover> warm = IntStream.range(0, Round.count(3))
                    .mapToObj(round -> {
                        Lab.await("a warm replica")
                                .atMost(Duration.ofMinutes(5))
                                .pollInterval(Duration.ofSeconds(2))
                                .until(() -> warmth(row.cluster) > 90);
                        return row.powerOff();
                    })
                    .toList();
            row.cluster.patch("warming: {continuous: false}").awaitReady();
            Lab.await("warming to end")
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> row.cluster.instances().stream()
                            .allMatch(instance -> instance.shell("test -e /etc/hugepg/patroni/warming-off")
                                            .exit()
                                    == 0));
            Buffers.empty(row.cluster, row.cluster.replicas().get(0));
            Switchovers.awaitLeading(row.cluster, row.cluster.primary());
            List<Handover> cold = IntStream.range(0, Round.count(2))
                    .mapToObj(round -> {
                        Buffers.assertCold(row.cluster.replicas().get(0));
                        return row.powerOff();
                    })
                    .toList();
            return List.of(
                    compare(
                            "First 5 s after the primary's node dies, against steady state",
                            new Target.AtLeast(0.9),
                            warm),
                    compare("The same with warming off", new Target.None(), cold));
        } finally {
            Lab.heal();
        }
    }

    /** Of the only replica, in percent. */
    static int warmth(Cluster cluster) {
        return cluster.status().instances().stream()
                .map(it -> it.warmth())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(0);
    }

    private Handover powerOff() {
        String node = cluster.primary().node();
        // So that the steady state waits for no disk, also on a primary that took over cold.
        cluster.primary()
                .shell("find \"$PGDATA/base\" -type f -size +1M -exec cat {} + >/dev/null")
                .ok();
        return handOver(
                replica -> {
                    replica.shell(
                                    "find \"$PGDATA/base\" -type f -size +1M -exec sync {} + -exec dd if={} iflag=nocache count=0 status=none \\;")
                            .ok();
                    Lab.run("stop", node).ok();
                },
                () -> Lab.run("start", node).ok());
    }

    private Handover handOver(Consumer<LabInstance> cause, Runnable repair) {
        LabInstance replica = cluster.replicas().get(0);
        List<Double> steady = readers.nextSeconds();
        cause.accept(replica);
        List<Double> first = readers.firstSecondsOnNextPrimary();
        repair.run();
        Switchovers.awaitLeading(cluster, replica);
        return new Handover(steady, first);
    }

    private static Comparison compare(String measure, Target target, List<Handover> handovers) {
        return new Comparison(
                measure,
                "tps",
                target,
                handovers.stream().map(Handover::round).toList(),
                handovers.stream().map(Handover::course).collect(Collectors.joining("; ", "Second by second: ", ".")));
    }

    private record Handover(List<Double> steady, List<Double> first) {
        Round round() {
            return new Round(mean(first), mean(steady));
        }

        String course() {
            return first.stream()
                    .map(second -> Scorecard.number(second / mean(steady)))
                    .collect(Collectors.joining(" "));
        }

        private static double mean(List<Double> seconds) {
            return seconds.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
        }
    }
}
