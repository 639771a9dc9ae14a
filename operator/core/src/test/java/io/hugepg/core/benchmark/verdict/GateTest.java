package io.hugepg.core.benchmark.verdict;

import static io.hugepg.core.benchmark.verdict.Pool.steady;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.benchmark.PoolResult;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    private static final PoolResult SKIPPED = new PoolResult.Skipped("busy", "Every node has a database.");
    private static final PoolResult OLD =
            new Pool("old").arm(steady(100)).arm(steady(125)).result();

    private static Gate judge(Double kernel, Double basePages, PoolResult... results) {
        return Gate.judge(
                List.of(results),
                kernel == null ? OptionalDouble.empty() : OptionalDouble.of(kernel),
                basePages == null ? OptionalDouble.empty() : OptionalDouble.of(basePages));
    }

    @Test
    void withoutAThresholdAPenaltyPasses() {
        assertThat(judge(null, null, OLD, SKIPPED))
                .isEqualTo(new Gate(true, Reason.Measured, "Measured 1 pool and skipped 1; no threshold is set."));
    }

    @Test
    void oneFailedPoolFailsIt() {
        assertThat(judge(null, null, OLD, new PoolResult.Failed("db", "Evicted.")))
                .isEqualTo(new Gate(false, Reason.PoolFailed, "Pool db failed. Evicted."));
    }

    @Test
    void failsIfNothingWasMeasured() {
        assertThat(List.of(judge(null, null), judge(null, null, SKIPPED)))
                .allMatch(gate -> !gate.passed() && gate.reason() == Reason.NothingMeasured);
    }

    @Test
    void aThresholdWithNothingToHoldItAgainstFails() {
        assertThat(List.of(
                        judge(0.9, null, OLD),
                        judge(null, 0.5, new Pool("p").arm(steady(1)).result())))
                .allMatch(gate -> !gate.passed() && gate.reason() == Reason.NothingToCompare);
    }

    @ParameterizedTest
    @CsvSource({
        "0.45, , ThresholdMet",
        "0.499, , TooNoisy",
        "0.501, , TooNoisy",
        "0.95, , KernelBelowThreshold",
        ", 0.39, ThresholdMet",
        ", 0.41, BasePagesBelowThreshold",
        "0.45, 0.39, ThresholdMet",
        "0.499, 0.41, BasePagesBelowThreshold"
    })
    void onlyAWholeIntervalMeetsAThreshold(Double kernel, Double basePages, Reason reason) {
        Gate gate = judge(
                kernel,
                basePages,
                OLD,
                new Pool("new")
                        .on("7.0", "lazy")
                        .arm(steady(50))
                        .arm(steady(125))
                        .result());
        assertThat(gate.reason()).isEqualTo(reason);
        assertThat(gate.passed()).isEqualTo(reason == Reason.ThresholdMet);
    }

    @Test
    void withoutHugePagesTheKernelIsHeldOnBasePages() {
        assertThat(judge(
                                0.9,
                                null,
                                OLD,
                                new Pool("new")
                                        .on("7.0", "lazy")
                                        .arm(steady(50))
                                        .result())
                        .message())
                .startsWith("Pool new gave 0.50×")
                .endsWith("pool old on base pages, below threshold.minKernelRatio 0.9.");
    }

    @Test
    void aLossOnHugePagesAloneFailsIt() {
        PoolResult next = new Pool("new")
                .on("7.0", "lazy")
                .arm(steady(100))
                .arm(steady(60))
                .result();
        assertThat(judge(0.9, null, OLD, next).message()).contains("on huge pages, below");
    }

    @Test
    void everySideOfASplitPoolMustBeCompared() {
        PoolResult before = new Pool("db@6.12.0").arm(steady(100)).result();
        Pool after = new Pool("db@7.0").on("7.0", "lazy").arm(steady(100));
        PoolResult other = new Pool("other").on("6.6", "none").arm(steady(100)).result();
        assertThat(judge(0.9, null, OLD, other, before, after.result()).passed())
                .isTrue();

        Gate skipped = judge(0.9, null, other, before, new PoolResult.Skipped("db@7.0", "Busy."));
        after.buffersGi = 80;
        Gate unlike = judge(0.9, null, other, before, after.result());
        Gate alone = judge(0.9, null, OLD, other, after.result());

        assertThat(List.of(skipped, unlike, alone)).extracting(Gate::reason).containsOnly(Reason.NothingToCompare);
        assertThat(skipped.message()).contains("db@7.0 was skipped. Busy.");
        assertThat(unlike.message()).contains("db@6.12.0 and db@7.0 differ in sharedBuffers (96Gi and 80Gi).");
        assertThat(alone.message()).contains("db@7.0 has no like pool");
    }

    @Test
    void namesWhatKeepsTwoPoolsApart() {
        Pool next = new Pool("new").on("7.0", "lazy").arm(steady(100));
        next.cores = 48;
        assertThat(judge(0.9, null, OLD, next.result()).message()).contains("new and old differ in cores (48 and 96).");
    }
}
