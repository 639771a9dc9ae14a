package io.hugepg.core.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrillTurnsTest {
    @Test
    void ofManyThatKeepAskingOneStartsEachMinute() {
        DrillTurns turns = new DrillTurns();

        assertThat(IntStream.range(0, 1500)
                        .map(ask -> ask / 10)
                        .filter(second -> turns.take(Instant.ofEpochSecond(second)))
                        .toArray())
                .containsExactly(0, 60, 120);
    }
}
