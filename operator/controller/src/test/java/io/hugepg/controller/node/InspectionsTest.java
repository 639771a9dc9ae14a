package io.hugepg.controller.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class InspectionsTest {
    private Instant now = Instant.EPOCH;
    private final Wakeups wakeups = new Wakeups();
    private final Inspections inspections = new Inspections(wakeups, () -> now);

    @Test
    void aFailureReportedOnEveryPassWakesItsNodeOnce() {
        inspections.pagesFailed("a", "pod");
        assertThat(wakeups.drain()).containsExactly("a");
        for (int pass = 0; pass < 10; pass++) {
            now = now.plusSeconds(60);
            inspections.pagesFailed("a", "pod");
        }
        assertThat(wakeups.drain()).isEmpty();
        assertThat(inspections.failedAt("a")).contains(Instant.EPOCH);
        assertThat(inspections.failedAt("b")).isEmpty();
    }

    @Test
    void aFailureEndsWhenThePagesAreMappedOrTheReportsStop() {
        inspections.pagesFailed("b", "recovers");
        inspections.pagesFailed("a", "vanishes");
        inspections.pagesMapped("recovers");
        assertThat(inspections.failedAt("a")).isPresent();
        assertThat(inspections.failedAt("b")).isEmpty();
        now = now.plusSeconds(121);
        assertThat(inspections.failedAt("a")).isEmpty();
    }
}
