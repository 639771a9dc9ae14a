package io.hugepg.e2e.scale;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dscale.nodes=N} sets the size of the small trial. The large one is ten times that. */
@Tag("scale")
class ScaleIT {
    private static final int NODES = Integer.getInteger("scale.nodes", 500);

    private static ScaleFigures small;
    private static ScaleFigures large;
    private static Memory onTheLab;
    private static ScaleScorecard scorecard;

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @BeforeAll
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    static void measure(@TempDir Path image) throws IOException, InterruptedException {
        Path home = Path.of(Lab.run("kubeconfig").ok()).getParent().getParent();
        Lab.run("build").ok();
        Image.unpack(home.resolve("images/operator.tar"), image);
        LabOperator.exercise(sandbox);
        Path logs = Lab.ROOT.resolve("e2e/target/scale");
        small = Sandpit.run(new Size(NODES), home.resolve("tools/bin"), image, logs.resolve("small"));
        // The lab has been at rest for as long as that took.
        onTheLab = LabOperator.memory();
        System.out.println("On the lab: " + onTheLab);
        sandbox.close();
        large = Sandpit.run(new Size(10 * NODES), home.resolve("tools/bin"), image, logs.resolve("large"));
        scorecard = new ScaleScorecard(onTheLab, small, large);
        System.out.print("\n" + scorecard.markdown());
        Files.writeString(Lab.ROOT.resolve("e2e/target/scale.md"), scorecard.markdown());
    }

    /** The scorecard holds the lab's figure against its own target. */
    @Test
    void theChartRequestsTheMemoryThatTheLabAndTheSmallTrialUse() {
        assertThat(Math.max(onTheLab.peak(), small.peakMebibytes()))
                .isLessThanOrEqualTo(LabOperator.requestedMebibytes());
    }

    @Test
    void memoryStaysBoundedAmongManyNodesEvenInARestart() {
        assertThat(large.peakMebibytes()).isLessThanOrEqualTo(ScaleScorecard.LARGE_MEBIBYTES);
    }

    @Test
    void tenTimesTheSizeTakesAboutTenTimesTheWork() {
        assertThat(scorecard.cpuRatio()).as("CPU time").isLessThanOrEqualTo(ScaleScorecard.WORK_RATIO);
        assertThat(scorecard.requestRatio()).as("API requests").isLessThanOrEqualTo(ScaleScorecard.WORK_RATIO);
    }

    @Test
    void nothingIsWrittenAtRestOrByANewOperator() {
        assertThat(List.of(small, large)).allSatisfy(trial -> {
            assertThat(trial.rest().effort().requests())
                    .as("reads, which show that the log works")
                    .isPositive();
            assertThat(trial.rest().writes()).isEmpty();
            assertThat(trial.restart().writes()).isEmpty();
        });
    }

    @Test
    void heartbeatsStartNoPass() {
        assertThat(List.of(small, large))
                .allSatisfy(trial -> assertThat(trial.rest().passesByHeartbeats())
                        .as("%s", trial.rest())
                        .isZero());
    }

    @Test
    void aWaitingClusterNoticesPagesAboutAsSoonAmongManyNodes() {
        assertThat(scorecard.noticeRatio()).isLessThanOrEqualTo(ScaleScorecard.NOTICE_RATIO);
    }
}
