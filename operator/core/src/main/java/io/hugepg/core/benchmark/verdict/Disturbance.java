package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Run;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The CPU time that other work took from a benchmark. */
final class Disturbance {
    /** As large as the smallest gap that matters, so it could make or hide one. */
    private static final double LARGE = 0.10;

    private Disturbance() {}

    static Stream<Double> shares(List<Run> runs) {
        return runs.stream().flatMap(run -> Stream.ofNullable(run.otherCpuShare()));
    }

    /** A whole sentence, if it was large in any run. */
    static Optional<String> warning(Measurement... measurements) {
        List<Run> runs = Stream.of(measurements)
                .flatMap(measurement -> measurement.arms().stream())
                .flatMap(arm -> arm.runs().stream())
                .toList();
        List<Double> large = shares(runs).filter(share -> share >= LARGE).toList();
        return large.stream()
                .max(Double::compare)
                .map(worst -> "Other work disturbed " + large.size() + " of " + runs.size() + " runs, taking up to "
                        + Wording.percent(worst) + " of the CPU; repeat it on a quiet node.");
    }
}
