package io.hugepg.e2e.performance;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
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
        results.add(ColdReads.measure(sandbox));
    }

    @Test
    void firstSecondsAfterASwitchoverAgainstSteadyState() {
        results.addAll(WarmSwitchover.measure(sandbox));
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

    @AfterAll
    static void report() throws IOException {
        String report = Scorecard.of(results);
        System.out.print("\n" + report);
        Files.writeString(Lab.ROOT.resolve("e2e/target/performance.md"), report);
    }
}
