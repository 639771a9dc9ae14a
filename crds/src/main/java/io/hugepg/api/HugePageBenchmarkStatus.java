package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A benchmark's progress and results. Intervals are 95% confidence intervals. */
public record HugePageBenchmarkStatus(
        @Default("-1") @JsonPropertyDescription("The generation of the spec that this describes; -1 before the first.")
        long observedGeneration,

        @JsonPropertyDescription("Pools finished, out of all.") @Nullable
        String progress,

        @JsonPropertyDescription("Each pool's verdict or progress, in a line.") @Nullable
        String summary,

        @JsonPropertyDescription("Once finished, the ConfigMap that holds report.html.") @Nullable
        String report,

        @JsonPropertyDescription("Each pool, in the order of measurement.") @Nullable
        List<Pool> pools,

        @JsonPropertyDescription("The kernel's own effect, between pools with like hardware.") @Nullable
        List<Comparison> comparisons,

        @JsonPropertyDescription("Ready once finished; Passed if no pool failed or missed a threshold.") @Nullable
        List<Condition> conditions) {

    /** One pool. */
    public record Pool(
            @JsonPropertyDescription("Its name; POOL@KERNEL where a pool has several kernels.")
            String name,

            @JsonPropertyDescription("Waiting, Running or Finished.")
            String phase,

            @JsonPropertyDescription(
                    "NoPenalty, SmallPagePenalty, SpinlockCollapse, Inconclusive, NoHugePages, Skipped" + " or Failed.")
            @Nullable
            String verdict,

            @JsonPropertyDescription("The verdict explained, or the progress so far.")
            String message,

            @JsonPropertyDescription("While it runs, the percentage of its runs that are done.") @Nullable
            Integer percentDone,

            @JsonPropertyDescription("Where it ran.") @Nullable
            Machine machine,

            @JsonPropertyDescription("The result on each page size.") @Nullable
            List<Arm> arms) {}

    /** Where a pool was measured. */
    public record Machine(
            @JsonPropertyDescription("The node's name.") String node,
            @JsonPropertyDescription("The kernel release.") String kernel,

            @JsonPropertyDescription("The preemption mode; empty if unknown.")
            String preemption,

            @JsonPropertyDescription("Transparent huge pages, as they apply to shared memory.")
            String sharedMemoryThp,

            @JsonPropertyDescription("The CPU model.") String cpuModel,

            @JsonPropertyDescription("The cores that the Job could use.")
            int cores,

            @JsonPropertyDescription("The PostgreSQL version.")
            String postgres) {}

    /** The result on one page size. */
    public record Arm(
            @JsonPropertyDescription("The page size, as the kernel reported it.")
            String pageSize,

            @JsonPropertyDescription("Transactions a second.")
            long tps,

            @JsonPropertyDescription("The low end of its interval.")
            long tpsLow,

            @JsonPropertyDescription("The high end of its interval.")
            long tpsHigh,

            @JsonPropertyDescription("Throughput as a multiple of that on base pages.") @Nullable
            Ratio gain,

            @JsonPropertyDescription("Median latency, in milliseconds.")
            double latencyP50Ms,

            @JsonPropertyDescription("95th percentile latency, in milliseconds.")
            double latencyP95Ms,

            @JsonPropertyDescription("99th percentile latency, in milliseconds.")
            double latencyP99Ms,

            @JsonPropertyDescription("The server's minor page faults for each transaction.")
            double faultsPerTransaction,

            @JsonPropertyDescription("The server's page tables, in bytes.")
            long pageTableBytes,

            @JsonPropertyDescription("The server's user CPU time in a run.")
            double userCpuSeconds,

            @JsonPropertyDescription("The server's system CPU time in a run.")
            double systemCpuSeconds,

            @JsonPropertyDescription("The share of active backends' samples that were in SpinDelay.")
            double spinDelayShare,

            @JsonPropertyDescription("The samples in SpinDelay, in all runs.")
            long spinDelaySamples,

            @JsonPropertyDescription("The samples of active backends, in all runs.")
            long activeSamples,

            @JsonPropertyDescription(
                    "The share of the node's CPU time that was stolen or went to other work, in the most disturbed run.")
            @Nullable
            Double otherCpuShare) {}

    /** One throughput over another. */
    public record Ratio(
            @JsonPropertyDescription("The estimate.") double value,

            @JsonPropertyDescription("The low end of its interval.")
            double low,

            @JsonPropertyDescription("The high end of its interval.")
            double high) {}

    /** A newer kernel against an older one. */
    public record Comparison(
            @JsonPropertyDescription("The pool with the newer kernel.")
            String pool,

            @JsonPropertyDescription("The pool with the older kernel.")
            String baseline,

            @JsonPropertyDescription("Throughput over the baseline's, on base pages.")
            Ratio onBasePages,

            @JsonPropertyDescription("The same on huge pages, if both pools have them.") @Nullable
            Ratio onHugePages,

            @JsonPropertyDescription("Whether this is the preemption regression.")
            boolean preemptionRegression,

            @JsonPropertyDescription("The comparison explained.")
            String message) {}
}
