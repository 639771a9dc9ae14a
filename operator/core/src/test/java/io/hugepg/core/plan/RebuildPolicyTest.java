package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** When a replica is rebuilt with no person asking. */
class RebuildPolicyTest extends PlacedByHand {
    private static final Step REBUILD = new Step.DropClaim("db-2");

    @BeforeEach
    void twoInstances() {
        runTwo();
    }

    @ParameterizedTest
    @CsvSource({"WAL_LOST, 20", "FORKED, 20", "STORE_AWAY, 600"})
    void aStuckReplicaIsRebuiltOnceThatHasLasted(PodReport.Stuck why, int seconds) {
        stick(why);
        assertThat(after(0)).doesNotContain(REBUILD);
        assertThat(after(seconds - 1)).doesNotContain(REBUILD);
        assertThat(after(1)).contains(REBUILD);
    }

    @ParameterizedTest
    @EnumSource(ServerState.Fault.class)
    void onlyDamagedDataIsRebuiltAmongTheFailuresToStart(ServerState.Fault fault) {
        replace("db-2", new ServerState.Failing(fault, "as the log says"), PodReport.NOTHING);
        after(0);
        assertThat(after(60).contains(REBUILD))
                .isEqualTo(fault == ServerState.Fault.DAMAGED || fault == ServerState.Fault.RECOVERY_FAILED);
    }

    @Test
    void aStartBetweenTwoFailuresDoesNotPutOffTheRebuild() {
        ServerState failing = new ServerState.Failing(ServerState.Fault.RECOVERY_FAILED, "as the log says");
        replace("db-2", failing, PodReport.NOTHING);
        after(0);
        replace("db-2", new ServerState.Starting("it replays its WAL", ServerState.Stage.WORKING), PodReport.NOTHING);
        assertThat(after(30)).doesNotContain(REBUILD);
        replace("db-2", failing, PodReport.NOTHING);
        assertThat(after(1)).contains(REBUILD);
    }

    @Test
    void aCopyThatMayHoldTheOnlyCommitsIsKept() {
        stick(PodReport.Stuck.FORKED);
        after(0);
        now = now.plusSeconds(3600);
        assertThat(pass().steps()).as("under a lock that is not renewed").doesNotContain(REBUILD);

        List<PatroniView> doubts = List.of(
                new PatroniView(
                        Optional.of("42"),
                        Optional.of("db-1"),
                        Optional.of(now.plusSeconds(900)),
                        Set.of("db-2"),
                        false,
                        Set.of(),
                        PatroniView.Records.WHOLE),
                new PatroniView(
                        Optional.of("42"),
                        Optional.of("db-1"),
                        Optional.of(now.plusSeconds(900)),
                        Set.of(),
                        false,
                        Set.of(),
                        new PatroniView.Records(false, true, Optional.empty(), false)),
                PatroniView.UNKNOWN);
        for (PatroniView doubt : doubts) {
            patroni = doubt;
            pass();
            now = now.plusSeconds(60);
            assertThat(pass().steps()).as("under %s", doubt).doesNotContain(REBUILD);
        }
    }

    @Test
    void rebuildsInARowAreEverFurtherApart() {
        List<Long> times = new ArrayList<>();
        while (times.size() < 12) {
            stick(PodReport.Stuck.WAL_LOST);
            if (after(20).contains(REBUILD)) {
                times.add(now.getEpochSecond());
                instances.remove("db-2");
                pass();
                start("db-2", "b", REPLICA);
            }
        }
        assertThat(IntStream.range(1, 12).mapToObj(i -> (times.get(i) - times.get(i - 1)) / 60))
                .containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L, 360L, 360L);
    }

    @Test
    void aReplicaLeavesANodeThatStaysSilentIfItFitsElsewhere() {
        replace("db-2", new ServerState.Unreachable("no route", ServerState.Symptom.OTHER), PodReport.NOTHING);
        changeNode("b", false, Map.of());
        after(0);
        assertThat(after(1799)).doesNotContain(REBUILD);
        assertThat(after(1)).contains(REBUILD);
    }

    private void stick(PodReport.Stuck why) {
        report("db-2", SampleReport.saying(it -> it.stuck = Optional.of(why)));
    }

    private List<Step> after(int seconds) {
        now = now.plusSeconds(seconds);
        lead(Set.of(), 0);
        return pass().steps();
    }
}
