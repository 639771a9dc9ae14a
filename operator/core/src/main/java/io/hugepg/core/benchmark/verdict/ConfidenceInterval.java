package io.hugepg.core.benchmark.verdict;

import java.util.Locale;

/** A positive figure with its 95% confidence interval. */
public record ConfidenceInterval(double value, double low, double high) {

    public ConfidenceInterval inverse() {
        return new ConfidenceInterval(1 / value, 1 / high, 1 / low);
    }

    /** Such as {@code 0.51× (95% interval 0.45–0.59)}. */
    public String asRatio() {
        return String.format(Locale.ROOT, "%.2f× (95%% interval %.2f–%.2f)", value, low, high);
    }
}
