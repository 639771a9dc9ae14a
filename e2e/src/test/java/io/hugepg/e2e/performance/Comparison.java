package io.hugepg.e2e.performance;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One line of the table. Its figure is the median of the rounds' ratios.
 *
 * @param remark what else the run showed, or nothing
 */
record Comparison(String measure, String unit, Target target, List<Round> rounds, String remark) {

    double median(ToDoubleFunction<Round> value) {
        double[] sorted = sorted(value);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double[] sorted(ToDoubleFunction<Round> value) {
        return rounds.stream().mapToDouble(value).sorted().toArray();
    }
}
