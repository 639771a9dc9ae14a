package io.hugepg.controller.benchmark;

import io.hugepg.api.HugePageBenchmark;
import io.hugepg.api.HugePageBenchmarkStatus;
import io.hugepg.controller.runtime.ObjectGauges.Sample;
import io.hugepg.core.benchmark.campaign.BenchmarkProgress;
import io.hugepg.kube.Conditions;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A benchmark's status as metrics. As they come from the status alone, a restart loses none. */
final class BenchmarkMetrics {
    private final List<Sample> samples = new ArrayList<>();

    private BenchmarkMetrics() {}

    static List<Sample> of(HugePageBenchmark benchmark, HugePageBenchmarkStatus status) {
        BenchmarkMetrics metrics = new BenchmarkMetrics();
        Tags tags = Tags.of(
                "namespace",
                benchmark.getMetadata().getNamespace(),
                "benchmark",
                benchmark.getMetadata().getName());
        List<HugePageBenchmarkStatus.Pool> pools = Objects.requireNonNullElse(status.pools(), List.of());
        metrics.add("pools", "Pools to measure", tags, pools.size());
        metrics.add("pools.finished", "Pools with a verdict", tags, (double)
                pools.stream().filter(pool -> pool.verdict() != null).count());
        Conditions.find(status.conditions(), BenchmarkProgress.PASSED)
                .filter(passed -> !passed.status().equals("Unknown"))
                .ifPresent(passed -> metrics.add(
                        "passed",
                        "1 if it passed, 0 if not",
                        tags,
                        passed.status().equals("True") ? 1 : 0));
        pools.forEach(pool -> metrics.pool(pool, tags.and("pool", pool.name())));
        Stream.ofNullable(status.comparisons())
                .flatMap(List::stream)
                .forEach(comparison -> metrics.comparison(comparison, tags));
        return metrics.samples;
    }

    private void pool(HugePageBenchmarkStatus.Pool pool, Tags tags) {
        Optional.ofNullable(pool.verdict())
                .ifPresent(
                        verdict -> add("verdict", "1, with the verdict as a label", tags.and("verdict", verdict), 1));
        for (HugePageBenchmarkStatus.Arm arm :
                Objects.requireNonNullElse(pool.arms(), List.<HugePageBenchmarkStatus.Arm>of())) {
            Tags own = tags.and("page_size", arm.pageSize());
            add("tps", "Transactions a second", own, (double) arm.tps());
            add(
                    "faults.per.transaction",
                    "The server's minor faults for each transaction",
                    own,
                    arm.faultsPerTransaction());
            add("page.table.bytes", "The server's page tables", own, (double) arm.pageTableBytes());
            add("latency.p99.seconds", "99th percentile latency", own, arm.latencyP99Ms() / 1000);
            Optional.ofNullable(arm.gain())
                    .ifPresent(gain -> add("gain.ratio", "Throughput over that on base pages", own, gain.value()));
        }
    }

    private void comparison(HugePageBenchmarkStatus.Comparison comparison, Tags tags) {
        Tags own = tags.and("pool", comparison.pool(), "baseline", comparison.baseline());
        String description = "Throughput over that of an older kernel";
        add(
                "kernel.ratio",
                description,
                own.and("pages", "base"),
                comparison.onBasePages().value());
        Optional.ofNullable(comparison.onHugePages())
                .ifPresent(ratio -> add("kernel.ratio", description, own.and("pages", "huge"), ratio.value()));
    }

    private void add(String name, String description, Tags tags, double value) {
        samples.add(new Sample("hugepg.benchmark." + name, description, tags, value));
    }
}
