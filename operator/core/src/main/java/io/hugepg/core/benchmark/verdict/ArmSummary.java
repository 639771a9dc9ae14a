package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Arm;
import io.hugepg.core.benchmark.Run;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An arm that counts. A figure that is not described here is the median of its runs.
 *
 * @param tps the geometric mean
 * @param gain throughput over that on base pages; the intervals of one pool's gains hold together at 95%
 * @param spinShare the fraction of all active samples that were in {@code SpinDelay}
 * @param spinSamples how many those were
 * @param activeSamples how many active samples there were
 * @param otherCpuShare the fraction of the node's CPU time that others took in the most disturbed run
 * @param warmUp the median at each step, as far as every run that has a curve goes
 */
public record ArmSummary(
        PageSize pageSize,
        boolean huge,
        ConfidenceInterval tps,
        Optional<ConfidenceInterval> gain,
        Run.Latency latency,
        double faultsPerTransaction,
        Bytes pageTables,
        double userCpuSeconds,
        double systemCpuSeconds,
        double spinShare,
        long spinSamples,
        long activeSamples,
        Optional<Double> otherCpuShare,
        List<Double> warmUp) {

    static ArmSummary of(Arm arm, Optional<ConfidenceInterval> gain) {
        List<Run> runs = arm.runs();
        double active = runs.stream().mapToDouble(Run::activeSamples).sum();
        double spinning = runs.stream().mapToDouble(Run::spinSamples).sum();
        return new ArmSummary(
                arm.pageSize(),
                arm.huge(),
                Statistics.throughput(runs),
                gain,
                new Run.Latency(
                        median(runs, run -> run.latency().p50()),
                        median(runs, run -> run.latency().p95()),
                        median(runs, run -> run.latency().p99())),
                median(runs, Run::faultsPerTransaction),
                new Bytes(
                        Math.round(median(runs, run -> (double) run.pageTables().value()))),
                median(runs, Run::userCpuSeconds),
                median(runs, Run::systemCpuSeconds),
                active > 0 ? spinning / active : 0,
                Math.round(spinning),
                Math.round(active),
                Disturbance.shares(runs).max(Double::compare),
                warmUp(runs.stream().filter(run -> !run.warmUp().isEmpty()).toList()));
    }

    private static List<Double> warmUp(List<Run> runs) {
        int steps = runs.stream().mapToInt(run -> run.warmUp().size()).min().orElse(0);
        return IntStream.range(0, steps)
                .mapToObj(step -> median(runs, run -> run.warmUp().get(step)))
                .toList();
    }

    private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
