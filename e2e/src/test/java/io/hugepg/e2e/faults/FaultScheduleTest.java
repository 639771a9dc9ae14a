package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FaultScheduleTest {
    private static final List<String> CLUSTERS = List.of("a", "b", "c");

    @Test
    void aSeedReplaysItsRoundsAndAnotherSeedGivesOthers() {
        assertThat(FaultSchedule.of(7, 50, CLUSTERS))
                .isEqualTo(FaultSchedule.of(7, 50, CLUSTERS))
                .isNotEqualTo(FaultSchedule.of(8, 50, CLUSTERS));
    }

    @Test
    void fiftyFaultsHoldEveryKindWhateverTheSeed() {
        for (long seed = 0; seed < 100; seed++) {
            assertThat(FaultSchedule.of(seed, 50, CLUSTERS))
                    .flatExtracting(FaultRound::strikes)
                    .extracting(FaultRound.Strike::fault)
                    .hasSizeGreaterThanOrEqualTo(50)
                    .contains(Fault.values());
        }
    }
}
