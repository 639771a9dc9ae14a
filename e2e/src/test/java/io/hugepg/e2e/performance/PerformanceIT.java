package io.hugepg.e2e.performance;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A benchmark. A missed target shows in the table; a test fails only if its comparison was not a fair one. */
@Tag("performance")
class PerformanceIT {
    private static final List<Comparison> results = new ArrayList<>();

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void throughputAgainstABarePod() {
        results.addAll(Overhead.measure(sandbox));
    }

    @Test
    void coldReadsAgainstBasePages() {
        results.addAll(ColdReads.measure(sandbox));
    }

    @Test
    void firstSecondsAfterASwitchoverAgainstSteadyState() {
        results.add(Takeovers.planned(sandbox));
    }

    @Test
    void firstSecondsAfterANodeDiesAgainstSteadyState() {
        results.addAll(Takeovers.afterNodeDeaths(sandbox));
    }

    @Test
    void largeQueriesAgainstHandTuned() {
        results.addAll(LargeQueries.measure(sandbox));
    }

    @Test
    void largeQueriesAtTheMemoryLimit() {
        results.add(MemoryLimit.measure(sandbox));
    }

    @Test
    void warmingAgainstNone() {
        results.addAll(WarmingCost.throughput(sandbox));
    }

    @Test
    void warmingAtTenTimesTheBuffers() {
        results.addAll(WarmingCost.growth(sandbox));
    }

    @Test
    void writeGapInAResizeAgainstABareSwitchover() {
        results.add(WriteGap.measure(sandbox));
    }

    @Test
    void applyToStreamingAgainstPreRenderedManifests() {
        results.add(TimeToReady.measure(sandbox));
    }

    @Test
    void poolersWaitAgainstABareSwitchover() {
        results.addAll(PoolerRows.waits(sandbox));
    }

    @Test
    void poolersThroughputAgainstOneByHandAndAgainstNone() {
        results.addAll(PoolerRows.throughput(sandbox));
    }

    /** A long run that is cut short keeps what it has. */
    @AfterEach
    void save() throws IOException {
        Files.writeString(Lab.ROOT.resolve("e2e/target/performance.md"), Scorecard.of(results));
    }

    @AfterAll
    static void report() {
        System.out.print("\n" + Scorecard.of(results));
    }
}
