package io.hugepg.core.plan;

import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.UpgradeReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A pod's report that says only what a test sets. */
final class SampleReport {
    boolean current = true;
    Optional<PodReport.Stuck> stuck = Optional.empty();
    boolean slotsNeedRestart;
    Map<String, PodReport.Filling> filling = Map.of();
    boolean ended;
    Optional<Integer> warmth = Optional.empty();

    private SampleReport() {}

    static PodReport saying(Consumer<SampleReport> facts) {
        SampleReport it = new SampleReport();
        facts.accept(it);
        return new PodReport(
                it.current,
                it.stuck,
                Optional.empty(),
                it.slotsNeedRestart,
                "",
                "",
                it.filling,
                List.of(),
                it.ended,
                it.warmth,
                false,
                Optional.empty(),
                UpgradeReport.NOTHING,
                "",
                Optional.empty());
    }
}
