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

/** What warming takes from clients, and how one round of it grows with the buffers. */
final class WarmingCost {

    /** Runs a script, and prints its seconds and the most MiB that it and its backends held. */
    private static final String WATCHED = """
    HUGEPG_POD=$HOSTNAME python3 - %s <<'PYTHON'
    import contextlib, glob, re, subprocess, sys, time
    def private(process):
        with contextlib.suppress(OSError, TypeError):
            return int(re.search(r"RssAnon:\\s+(\\d+)", open(process + "/status").read())[1]) / 1024
        return 0
    earlier, most, began = set(glob.glob("/proc/[0-9]*")), 0, time.monotonic()
    script = subprocess.Popen(["python3", "-B", "-S", "/etc/hugepg/patroni/" + sys.argv[1], *sys.argv[2:]])
    while script.poll() is None:
        most = max(most, sum(map(private, set(glob.glob("/proc/[0-9]*")) - earlier)))
        time.sleep(0.01)
    assert script.returncode == 0
    print(time.monotonic() - began, most)
    PYTHON
    """;

    private WarmingCost() {}

    static List<Comparison> throughput(Sandbox sandbox) {
        String spec = """
                instances: 2
                storage: {size: 2Gi}
                postgres: {parameters: {shared_buffers: 256MB}}
                scheduling: {nodeSelector: {karpenter.sh/nodepool: huge-2mi}}
                """;
        Cluster warm = sandbox.cluster("warm", spec);
        Cluster cold = sandbox.cluster("cold", spec + "warming: {continuous: false}");
        Stream.of(warm, cold).forEach(Cluster::awaitReady);
        if (!cold.primary().node().equals(warm.primary().node())) {
            LabInstance beside = cold.replicas().get(0);
            Switchovers.byOperator(cold, beside, 0);
            Switchovers.awaitLeading(cold, beside);
        }
        assertThat(cold.primary().node()).isEqualTo(warm.primary().node());
        // A client on the node of one primary would reach that sooner.
        ClientPod client = ClientPod.start(sandbox, "warm-app", "client", "node4");
        sandbox.kubectl(
                        "patch",
                        "secret",
                        "cold-app",
                        "--patch",
                        "{\"stringData\": {\"password\": \"%s\"}}"
                                .formatted(sandbox.secret("warm-app").get("password")))
                .ok();
        cold.sql("alter role app password '%s'"
                .formatted(sandbox.secret("warm-app").get("password")));
        Stream.of(warm, cold).forEach(cluster -> Slices.prepare(client, cluster.name(), cluster.primary()));

        List<LabInstance> instances =
                List.of(warm.replicas().get(0), cold.replicas().get(0), warm.primary(), cold.primary());
        List<Background> before = instances.stream().map(Background::of).toList();
        Slices slices = Slices.of(client, "warm", "cold", "select-only", 100);
        List<Background> after = instances.stream().map(Background::of).toList();
        Lab.await("the replica to be warm").until(() -> Takeovers.warmth(warm) > 90);
        double share = after.get(0).since(before.get(0))
                - after.get(1).since(before.get(1))
                + after.get(2).since(before.get(2), "keeper.py")
                - after.get(3).since(before.get(3), "keeper.py");
        return slices.compare(
                "Select-only with continuous warming, against none",
                new Target.AtLeast(0.99),
                Math.max(0, share),
                "The baseline is credited with the %s%% of the cores that warming took."
                        .formatted(Scorecard.number(100 * share)));
    }

    static List<Comparison> growth(Sandbox sandbox) {
        Cluster large = filled(sandbox, "large", 1280);
        Cluster small = filled(sandbox, "small", 128);
        List<String> lines = IntStream.range(0, Round.count(4))
                .mapToObj(round -> round(large) + " " + round(small))
                .toList();
        return List.of(
                new Comparison(
                        "Time of a round of warming, at ten times the buffers",
                        "s",
                        new Target.AtMost(12),
                        lines.stream().map(line -> Round.read(line, 0)).toList(),
                        ""),
                new Comparison(
                        "Its memory",
                        "MiB",
                        new Target.AtMost(2),
                        lines.stream().map(line -> Round.read(line, 1)).toList(),
                        ""),
                new Comparison(
                        "The CPU time of its listing",
                        "s",
                        new Target.None(),
                        IntStream.range(0, Round.count(4))
                                .mapToObj(
                                        round -> Round.inTurn(round, () -> listingCpu(large), () -> listingCpu(small)))
                                .toList(),
                        ""));
    }

    /** The container's, so that the backend counts too. */
    private static double listingCpu(Cluster cluster) {
        LabInstance primary = cluster.primary();
        double before = Background.of(primary).seconds();
        primary.shell(
                        "for _ in {1..10}; do HUGEPG_POD=$HOSTNAME python3 -B -S /etc/hugepg/patroni/hotset.py --all; done")
                .ok();
        return (Background.of(primary).seconds() - before) / 10;
    }

    /** One row to a block, in four fifths of the buffers. */
    private static Cluster filled(Sandbox sandbox, String name, int megabytes) {
        Cluster cluster = sandbox.cluster(name, """
    instances: 2
    storage: {size: 4Gi}
    warming: {continuous: false}
    postgres: {parameters: {shared_buffers: %dMB}}
    """.formatted(megabytes)).awaitReady();
        Buffers.expose(cluster.primary());
        cluster.sql("""
    create table t (pad text) with (fillfactor = 10, autovacuum_enabled = off);
    insert into t select repeat('x', 500) from generate_series(1, %d);
    checkpoint;
    """.formatted(megabytes * 128 * 4 / 5));
        cluster.replicas().get(0).awaitSql("select count(*) from t", "" + megabytes * 128 * 4 / 5);
        return cluster;
    }

    /** The primary's listing, and the replica's loading of all of it at full speed. */
    private static String round(Cluster cluster) {
        LabInstance replica = cluster.replicas().get(0);
        replica.sql("checkpoint; select count(pg_buffercache_evict(bufferid)) from pg_buffercache");
        Buffers.assertCold(replica);
        String[] listing = cluster.primary()
                .shell(WATCHED.formatted("hotset.py --all"))
                .ok()
                .split(" ", -1);
        String[] loading =
                replica.shell(WATCHED.formatted("warm.py --now 300")).ok().split(" ", -1);
        assertThat(replica.sql("select buffers_used > 3 * buffers_unused from pg_buffercache_summary()"))
                .isEqualTo("t");
        // The replica's time includes a listing, which it asks for.
        return loading[0] + " " + (Double.parseDouble(listing[1]) + Double.parseDouble(loading[1]));
    }
}
