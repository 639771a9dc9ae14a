package io.hugepg.core.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionEventsTest {
    @ParameterizedTest(name = "{0} {1} {2}: when new {3}, when reworded {4}")
    @CsvSource(delimiter = '|', textBlock = """
        Schedulable     | False | InsufficientHugePages | warning | warning
        Stalled         | True  | InvalidSpec           | warning | warning
        Ready           | True  | Ready                 | normal  | none
        Ready           | False | Starting              | none    | none
        HugePagesActive | False | FellBack              | warning | none
        BackupHealthy   | False | BackupOverdue         | warning | none
        BackupHealthy   | False | NoBackupYet           | none    | none
        """)
    void onlyTurnsThatMatterBecomeEventsAndNoneRepeats(
            String type, Truth truth, Reason reason, String whenNew, String whenReworded) {
        StatusCondition now = new StatusCondition(type, truth, reason, "this");
        assertThat(kind(now, Optional.empty())).isEqualTo(whenNew);
        assertThat(kind(now, Optional.of(new StatusCondition(type, truth, reason, "that"))))
                .isEqualTo(whenReworded);
        assertThat(kind(now, Optional.of(now))).isEqualTo("none");
    }

    private static String kind(StatusCondition now, Optional<StatusCondition> before) {
        return ConditionEvents.of(now, before)
                .map(notice -> notice.warning() ? "warning" : "normal")
                .orElse("none");
    }

    @Test
    void aPoolThatGrowsIsNoWarning() {
        var growing = new StatusCondition(
                StatusCondition.SCHEDULABLE, StatusCondition.Truth.False, Reason.PoolGrowing, "Soon.");

        assertThat(ConditionEvents.of(growing, Optional.empty()))
                .contains(new Step.RecordEvent(false, Reason.PoolGrowing, "Soon."));
    }
}
