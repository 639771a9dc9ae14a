package io.hugepg.core.benchmark;

import io.hugepg.core.memory.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pgbench run against a freshly started server. Faults, page tables and CPU are those of the server's own processes.
 *
 * @param round from 0; the runs of one round are close in time, so arms can be compared in pairs
 * @param warmUp transactions a second over the run, in at most 120 equal steps
 * @param activeSamples how many times a backend was sampled while it was active
 * @param spinSamples how many of those were in {@code SpinDelay}
 * @param otherCpuShare the fraction of the node's CPU time that was stolen or went to other work; null if unknown
 */
public record Run(
        int round,
        double tps,
        List<Double> warmUp,
        Latency latency,
        double faultsPerTransaction,
        Bytes pageTables,
        double userCpuSeconds,
        double systemCpuSeconds,
        long activeSamples,
        long spinSamples,
        @Nullable Double otherCpuShare) {

    /** Percentiles, in milliseconds. */
    public record Latency(double p50, double p95, double p99) {}
}
