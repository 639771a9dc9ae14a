package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Run;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;

/** Student's t intervals on the logarithm of throughput, since noise and page size both act as factors. */
final class Statistics {
    private static final double ERROR_RATE = 0.05;

    private Statistics() {}

    /** The geometric mean of two or more runs. */
    static ConfidenceInterval throughput(List<Run> runs) {
        Sample sample = Sample.of(runs);
        return interval(sample.mean(), sample.varianceOfMean(), sample.freedom(), 1);
    }

    /**
     * Compares runs round by round, which cancels the node's drift. Both lists hold the same rounds in the same order.
     *
     * @param comparisons how many such intervals must hold together (Bonferroni's correction)
     */
    static ConfidenceInterval pairedRatio(List<Run> runs, List<Run> baseline, int comparisons) {
        double[] gaps = new double[runs.size()];
        Arrays.setAll(
                gaps,
                i -> Math.log(runs.get(i).tps()) - Math.log(baseline.get(i).tps()));
        Sample sample = Sample.ofLogs(gaps);
        return interval(sample.mean(), sample.varianceOfMean(), sample.freedom(), comparisons);
    }

    /** Welch's interval, for runs on two nodes: they share neither rounds nor noise. */
    static ConfidenceInterval independentRatio(List<Run> runs, List<Run> baseline) {
        Sample a = Sample.of(runs);
        Sample b = Sample.of(baseline);
        double variance = a.varianceOfMean() + b.varianceOfMean();
        double share = variance == 0 ? 1 : a.varianceOfMean() / variance;
        double freedom = 1 / (share * share / a.freedom() + (1 - share) * (1 - share) / b.freedom());
        return interval(a.mean() - b.mean(), variance, freedom, 1);
    }

    private static ConfidenceInterval interval(double mean, double variance, double freedom, int comparisons) {
        double t = TDistribution.of(freedom).inverseSurvivalProbability(ERROR_RATE / 2 / comparisons);
        double margin = t * Math.sqrt(variance);
        return new ConfidenceInterval(finiteExp(mean), finiteExp(mean - margin), finiteExp(mean + margin));
    }

    /** Two wild runs can push a bound past what a double, and so JSON, can hold. */
    private static double finiteExp(double log) {
        return Math.exp(Math.max(-25, Math.min(25, log)));
    }

    private record Sample(double mean, double varianceOfMean, int freedom) {
        static Sample of(List<Run> runs) {
            return ofLogs(runs.stream().mapToDouble(run -> Math.log(run.tps())).toArray());
        }

        static Sample ofLogs(double[] logs) {
            double mean = Arrays.stream(logs).average().orElseThrow();
            double squares =
                    Arrays.stream(logs).map(x -> (x - mean) * (x - mean)).sum();
            return new Sample(mean, squares / (logs.length - 1) / logs.length, logs.length - 1);
        }
    }
}
