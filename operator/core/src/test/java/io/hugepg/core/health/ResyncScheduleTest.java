package io.hugepg.core.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResyncScheduleTest {
    private static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");

    @Test
    void moreClustersMakeTheRoundLongerNotBusier() {
        assertThat(IntStream.of(0, 1, 99, 100, 500)
                        .mapToObj(clusters ->
                                new ResyncSchedule(clusters).interval().toSeconds()))
                .containsExactly(30L, 30L, 30L, 60L, 300L);
    }

    @Test
    void aClusterKeepsItsMomentHoweverLongItsPassTakes() {
        ResyncSchedule rounds = new ResyncSchedule(500);
        Instant turn = NOON.plus(rounds.untilTurn("uid", NOON));

        assertThat(rounds.untilTurn("uid", turn)).isEqualTo(rounds.interval());
        assertThat(rounds.untilTurn("uid", turn.plusSeconds(7)))
                .isEqualTo(rounds.interval().minusSeconds(7));
    }

    @Test
    void clustersThatRestAtTheSameMomentAreSpreadOverTheRound() {
        ResyncSchedule rounds = new ResyncSchedule(500);
        Map<Long, Long> byMinute = IntStream.range(0, 500)
                .mapToObj(i -> UUID.nameUUIDFromBytes(Integer.toString(i).getBytes(StandardCharsets.UTF_8))
                        .toString())
                .collect(
                        Collectors.groupingBy(uid -> rounds.untilTurn(uid, NOON).toMinutes(), Collectors.counting()));

        assertThat(byMinute.values())
                .hasSize(5)
                .allSatisfy(count -> assertThat(count).isBetween(70L, 130L));
    }
}
