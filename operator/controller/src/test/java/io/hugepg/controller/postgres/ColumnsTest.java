package io.hugepg.controller.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.sql.SQLException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnsTest {
    @Test
    void itReadsWhatPostgresWrites() throws SQLException {
        assertThat(Columns.asLong("9223372036854775807")).isEqualTo(Long.MAX_VALUE);
        assertThat(Columns.asInt("-1")).isEqualTo(-1);
        assertThat(Columns.asLong(null)).isZero();
        assertThat(Columns.asOptionalLong(null)).isEmpty();
        assertThat(Columns.asTime(null)).isEmpty();
        assertThat(Columns.asTexts("[\"a\",\"b,{\"]")).containsExactly("a", "b,{");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-01-02 15:04:05.25+00", "2026-01-02 20:34:05.25+05:30", "2026-01-02 10:04:05.25-05"})
    void aTimeMayBeInAnyZone(String text) throws SQLException {
        assertThat(Columns.asTime(text)).contains(Instant.parse("2026-01-02T15:04:05.250Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e999999999", "9223372036854775808", "1.5", "", "{{a},{b}}", "[[\"a\"]]", "[null]"})
    void anythingElseFailsAsSqlDoes(String text) {
        assertThatExceptionOfType(SQLException.class).isThrownBy(() -> Columns.asLong(text));
        assertThatExceptionOfType(SQLException.class).isThrownBy(() -> Columns.asInt(text));
        assertThatExceptionOfType(SQLException.class).isThrownBy(() -> Columns.asTime(text));
        assertThatExceptionOfType(SQLException.class).isThrownBy(() -> Columns.asTexts(text));
    }

    @Test
    void anIntDoesNotWrapAround() {
        assertThatExceptionOfType(SQLException.class).isThrownBy(() -> Columns.asInt("4294967297"));
    }
}
