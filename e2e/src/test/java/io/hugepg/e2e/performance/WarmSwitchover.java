package io.hugepg.e2e.performance;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Throughput just after a switchover onto a cold replica, against throughput just before it. */
final class WarmSwitchover {
    private static final int SCALE = 30;

    private final Cluster cluster;
    private final Readers readers;

    private WarmSwitchover(Cluster cluster, Readers readers) {
        this.cluster = cluster;
        this.readers = readers;
    }

    static List<Comparison> measure(Sandbox sandbox) {
        // Without autoprewarm a former primary comes back cold, so only the operator can warm it for the next round.
        Cluster cluster = sandbox.cluster("shop", """
                instances: 2
                storage: {size: 2Gi}
                postgres: {parameters: {shared_buffers: 512MB, pg_prewarm.autoprewarm: false}}
                """).awaitReady();
        ClientPod client = sandbox.client("shop-app");
        Buffers.expose(cluster.primary());
        client.shell(Pgbench.load(SCALE) + " \"$(<uri)\"").ok();
        cluster.sql("""
                \\connect app
                analyze;
                checkpoint;
                create extension pg_prewarm;
                select pg_prewarm('pgbench_accounts'), pg_prewarm('pgbench_accounts_pkey');
                drop extension pg_prewarm;
                """);
        LabInstance replica = cluster.replicas().get(0);
        // Replaying the load has warmed it, and a restart would replay it again unless this moves its starting point.
        replica.sql("checkpoint");
        Buffers.empty(cluster, replica);
        Switchovers.awaitLeading(cluster, cluster.primary());
        cluster.instances().forEach(instance -> Buffers.assertOnPages(instance, Buffers.HUGE_PAGE));

        WarmSwitchover row = new WarmSwitchover(cluster, new Readers(client));
        List<Handover> planned = IntStream.range(0, Round.count(3))
                .mapToObj(round -> row.handOver(to -> Switchovers.byOperator(cluster, to, round)))
                .toList();
        assertThat(sandbox.events())
                .extracting(Event::getReason)
                .contains("Warmed", "Switchover")
                .doesNotContain("WarmingFailed");
        // Last, as its primary would need longer than a round to reach a steady state.
        Handover bare = row.handOver(Switchovers::byPatroni);
        return List.of(
                compare("First 5 s after a planned switchover, against steady state", new Target.AtLeast(0.9), planned),
                compare("The same after a bare Patroni switchover", new Target.None(), List.of(bare)));
    }

    private Handover handOver(Consumer<LabInstance> request) {
        LabInstance replica = cluster.replicas().get(0);
        Buffers.assertCold(replica);
        List<Double> steady = readers.nextSeconds();
        // patronictl returns only after the five seconds have begun, which the clients' log records regardless.
        request.accept(replica);
        List<Double> first = readers.firstSecondsOnNextPrimary();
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
