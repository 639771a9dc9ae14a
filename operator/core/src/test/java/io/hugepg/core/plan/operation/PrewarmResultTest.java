package io.hugepg.core.plan.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Occurrence;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrewarmResultTest {
    @ParameterizedTest
    @CsvSource({"11000, false, Warmed", "298, false, PartlyWarmed", "11000, true, PartlyWarmed"})
    void theEventSaysWhatWasAchieved(long loaded, boolean timedOut, Occurrence reason) {
        Step.RecordEvent notice = new PrewarmResult(loaded, 11_131, timedOut).notice("db-2");

        assertThat(notice.reason()).isEqualTo(reason);
        assertThat(notice.message()).contains(loaded + " of the primary's 11131");
    }

    @Test
    void largeBuffersGetMoreTime() {
        assertThat(PrewarmResult.limit(Bytes.gibi(256))).isGreaterThan(Duration.ofMinutes(15));
    }
}
