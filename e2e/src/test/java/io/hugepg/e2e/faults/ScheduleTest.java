package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final List<String> CLUSTERS = List.of("a", "b", "c");

    @Test
    void aSeedReplaysItsRoundsAndAnotherSeedGivesOthers() {
        assertThat(Schedule.of(7, 50, CLUSTERS))
                .isEqualTo(Schedule.of(7, 50, CLUSTERS))
                .isNotEqualTo(Schedule.of(8, 50, CLUSTERS));
    }

    @Test
    void fiftyFaultsHoldEveryKindWhateverTheSeed() {
        for (long seed = 0; seed < 100; seed++) {
            assertThat(Schedule.of(seed, 50, CLUSTERS))
                    .flatExtracting(Round::strikes)
                    .extracting(Round.Strike::fault)
                    .hasSizeGreaterThanOrEqualTo(50)
                    .contains(Fault.values());
        }
    }
}
