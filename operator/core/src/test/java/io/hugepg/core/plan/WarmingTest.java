package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarmingTest {
    @ParameterizedTest
    @CsvSource({"11000, false, Warmed", "298, false, PartlyWarmed", "11000, true, PartlyWarmed"})
    void theEventSaysWhatWasAchieved(long loaded, boolean timedOut, String reason) {
        Step.Announce notice = new Warming(loaded, 11_131, timedOut).notice("db-2");

        assertThat(notice.reason()).isEqualTo(reason);
        assertThat(notice.message()).contains(loaded + " of the primary's 11131");
    }

    @Test
    void largeBuffersGetMoreTime() {
        assertThat(Warming.limit(Bytes.gibi(256))).isGreaterThan(Duration.ofMinutes(15));
    }
}
