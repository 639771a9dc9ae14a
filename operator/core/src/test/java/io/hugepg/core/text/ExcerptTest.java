package io.hugepg.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExcerptTest {
    @Test
    void aLogKeepsItsLastLinesWithoutControlCharacters() {
        assertThat(Excerpt.tail("early\n" + "x".repeat(100_000) + "\n\033[2Jlast\n"))
                .hasSize(16_000)
                .endsWith("x\n [2Jlast\n");
    }
}
