package io.hugepg.core.sizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.hugepg.core.memory.Bytes;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentEstimateTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/segments.tsv", delimiter = '\t')
    void isNeverBelowWhatPostgresSaidAndAtMost3PercentOr16MiAbove(int major, long mebibytes, String settings) {
        Map<String, String> parameters = Stream.of(settings.split(" "))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

        assertThat(SegmentEstimate.of(parameters, major).segment())
                .isBetween(Bytes.mebi(mebibytes), Bytes.mebi(mebibytes + Math.max(16, mebibytes * 3 / 100)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"65536", "0.5GB", "'512 MB'", "524288kB", "0x10000", "0200000", "6.5536e4"})
    void readsEverySpellingThatPostgresDoes(String value) {
        assertThat(SegmentEstimate.of(Map.of("Shared_Buffers", value), 17))
                .isEqualTo(SegmentEstimate.of(Map.of("shared_buffers", "512MB"), 17));
    }

    @ParameterizedTest
    @ValueSource(strings = {"8Gi", "8gb", "", "1e99", "99999TB"})
    void refusesWhatPostgresWould(String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SegmentEstimate.of(Map.of("shared_buffers", value), 17))
                .withMessageStartingWith("shared_buffers is");
    }

    @Test
    void namesTheLibrariesThatItDoesNotKnow() {
        String libraries = "timescaledb, \"$libdir/pg_stat_statements\",auto_explain.so,pg_cron";

        assertThat(SegmentEstimate.of(Map.of("shared_preload_libraries", libraries), 18)
                        .unknownLibraries())
                .containsExactly("timescaledb", "pg_cron");
    }
}
