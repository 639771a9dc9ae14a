package io.hugepg.e2e.performance;

import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * One line of the table. Its figure is the geometric mean of the rounds' ratios.
 *
 * @param remark what else the run showed, or nothing
 */
record Comparison(String measure, String unit, Target target, List<Round> rounds, String remark) {

    /** With its 95% confidence interval, which is unbounded after a single round. */
    record Ratio(double value, double low, double high) {}

    /** Student's interval on the logarithms. */
    Ratio ratio() {
        double mean = Round.mean(rounds).ratio();
        int n = rounds.size();
        double squares = rounds.stream()
                .mapToDouble(round -> Math.pow(Math.log(round.ratio() / mean), 2))
                .sum();
        double factor = n < 2
                ? Double.POSITIVE_INFINITY
                : Math.exp(
                        TDistribution.of(n - 1).inverseSurvivalProbability(0.025) * Math.sqrt(squares / (n - 1) / n));
        return new Ratio(mean, mean / factor, mean * factor);
    }
}
