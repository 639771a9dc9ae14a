package io.hugepg.core.node;

import static io.hugepg.core.node.ExampleNodes.NOON;
import static io.hugepg.core.node.ExampleNodes.node;
import static io.hugepg.core.node.ExampleNodes.probed;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProbeHistoryTest {
    private static final Duration INTERVAL = Duration.ofHours(6);
    private static final NodeFacts NODE = node(100);
    private static final ProbeHistory HEALTHY = probed(NODE, "100 100 0 0");

    private static Instant due(ProbeHistory history, NodeFacts node) {
        return history.due(node, Optional.empty(), INTERVAL);
    }

    @Test
    void aHealthyNodeWaitsTheWholeInterval() {
        assertThat(due(HEALTHY.since("boot"), NODE)).isEqualTo(NOON.plus(INTERVAL));
    }

    @Test
    void aRebootDropsTheFactsAndIsProbedAtOnce() {
        assertThat(HEALTHY.since("next").last()).isEmpty();
        assertThat(due(HEALTHY.since("next"), NODE)).isBefore(NOON);
    }

    @Test
    void eachNewTokenIsAnsweredOnce() {
        NodeFacts asking = node(100, "6.12.1", "large", null, "1");
        assertThat(due(HEALTHY, asking)).isBefore(NOON);
        assertThat(due(probed(asking, "100 100 0 0"), asking)).isEqualTo(NOON.plus(INTERVAL));
        assertThat(due(probed(asking, "100 100 0 0"), NODE)).isEqualTo(NOON.plus(INTERVAL));
        assertThat(due(HEALTHY.failed(ExampleNodes.start(asking, 0), NOON, "no"), asking))
                .isAfter(NOON);
    }

    @Test
    void newlyAdvertisedPagesAndASuspicionAreCheckedSoon() {
        assertThat(due(HEALTHY, node(200))).isEqualTo(NOON.plusSeconds(5));
        assertThat(due(probed(NODE, "100 10 0 0"), NODE)).isEqualTo(NOON.plusSeconds(5));
    }

    @Test
    void aShortPoolIsProbedEveryMinuteSoThatItHeals() {
        assertThat(due(probed(NODE, "10 10 0 0"), NODE)).isEqualTo(NOON.plusSeconds(60));
    }

    @Test
    void anInstanceThatCannotMapItsPagesGetsOneQuickProbeThenOneAMinute() {
        assertThat(HEALTHY.due(NODE, Optional.of(NOON.plusSeconds(1)), INTERVAL))
                .isEqualTo(NOON.plusSeconds(5));
        assertThat(HEALTHY.due(NODE, Optional.of(NOON.minusSeconds(1)), INTERVAL))
                .isEqualTo(NOON.plusSeconds(60));
    }

    @Test
    void failuresBackOffToAnHourAndKeepTheLastReading() {
        ProbeHistory history = HEALTHY;
        List<Long> waits = new ArrayList<>();
        for (int attempt = 0; attempt < 100; attempt++) {
            history = history.failed(ExampleNodes.start(NODE, 0), NOON, "no");
            waits.add(Duration.between(NOON, due(history, NODE)).toSeconds());
        }
        assertThat(waits).startsWith(30L, 60L, 120L).endsWith(3600L).isSorted();
        assertThat(history.last()).isEqualTo(HEALTHY.last());
    }
}
