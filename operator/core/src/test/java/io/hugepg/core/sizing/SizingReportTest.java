package io.hugepg.core.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.sizing.SizingOutcome.Refused;
import io.hugepg.core.sizing.SizingOutcome.Retry;
import io.hugepg.core.sizing.SizingOutcome.Sized;
import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Postgres's messages here are those of version 17. */
class SizingReportTest {
    private static final SizingRequest REQUEST = request(
            "pg:17",
            Map.of(
                    "shared_bufers", "1GB",
                    "log_statement", "some",
                    "reserved_connections", "300",
                    "min_wal_size", "16MB",
                    "ssl_ciphers", "none",
                    "shared_preload_libraries", "pg_stat_statements,$libdir/absent",
                    "session_preload_libraries", "missing",
                    "pg_stat_statements.maxx", "it's"),
            List.of("# office", "host all all all magic"));

    private static final String GOOD = """
            == postgres 0
            postgres (PostgreSQL) 17.6 (Debian 17.6-0+deb13u1)
            == initdb 0

            == patroni 0
            patroni 4.0.7
            == size 0
            33578
            == checks 0

            == hba 0

            == restart 0
            shared_preload_libraries
            shared_buffers
            == end 0
            """;

    @Test
    void aCompleteReportGivesTheSize() {
        assertThat(SizingReport.read(REQUEST, GOOD))
                .isEqualTo(new Sized(new Sizing(
                        17, Bytes.mebi(33578), Set.of("shared_buffers", "shared_preload_libraries"), Map.of(), null)));
    }

    @Test
    void aReportCutOffAtAnyLineIsNoAnswer() {
        for (int end = GOOD.indexOf("== end"); end > 0; end = GOOD.lastIndexOf("\n== ", end - 1)) {
            assertThat(SizingReport.read(REQUEST, GOOD.substring(0, end))).isInstanceOf(Retry.class);
        }
        assertThat(SizingReport.read(REQUEST, "")).isInstanceOf(Retry.class);
    }

    @Test
    void eachFaultOfTheFileIsAProblemWithItsHint() {
        assertThat(problems("size 1", """
                        LOG:  unrecognized configuration parameter "shared_bufers" in file "/tmp/data/postgresql.conf" line 20
                        LOG:  invalid value for parameter "log_statement": "some"
                        HINT:  Available values: none, ddl, mod, all.
                        FATAL:  configuration file "/tmp/data/postgresql.conf" contains errors"""))
                .containsExactly(
                        new Problem(
                                "spec.postgres.parameters.shared_bufers",
                                "Postgres says: unrecognized configuration parameter \"shared_bufers\". Correct the"
                                        + " name, or remove it."),
                        new Problem(
                                "spec.postgres.parameters.log_statement",
                                "Postgres says: invalid value for parameter \"log_statement\": \"some\". Available"
                                        + " values: none, ddl, mod, all."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size 1   | .timezone                  | LOG:  invalid value for parameter "TimeZone": "min_wal_size"
            size 1   | .max_connections           | LOG:  invalid value for parameter "max_connections": 262143
            size 1   | .min_wal_size              | FATAL:  "min_wal_size" must be at least twice "wal_segment_size"
            size 1   | .reserved_connections      | postgres: "superuser_reserved_connections" (3) plus "reserved_connections" (300) must be less than "max_connections" (100)
            size 1   | .ssl_ciphers               | FATAL:  could not set the cipher list (no valid ciphers available)
            size 1   | .shared_preload_libraries  | FATAL:  could not access file "$libdir/absent": No such file or directory
            size 1   | ''                         | FATAL:  invalid value for parameter "shared_memory_size": "75962487230"
            size 1   | .timezone                  | LOG:  invalid value for parameter "TimeZone": "out of memory"
            checks 1 | .session_preload_libraries | FATAL:  could not access file "missing": No such file or directory
            checks 0 | .pg_stat_statements.maxx   | ERROR:  invalid configuration parameter name "pg_stat_statements.maxx"
            """)
    void aMessageLeadsToItsParameter(String step, String field, String line) {
        assertThat(problems(step, line)).singleElement().satisfies(problem -> {
            assertThat(problem.field()).isEqualTo("spec.postgres.parameters" + field);
            assertThat(problem.message()).contains(line.replaceFirst("\\w+: +", ""));
        });
    }

    @Test
    void anErrorThatNamesNoParameterBelongsToItsStatement() {
        assertThat(problems("checks 0", """
                        ERROR:  invalid list syntax
                        STATEMENT:  ALTER SYSTEM SET "pg_stat_statements.maxx" = 'it''s'"""))
                .containsExactly(new Problem(
                        "spec.postgres.parameters.pg_stat_statements.maxx", "Postgres says: invalid list syntax."));
    }

    @Test
    void aLibrarysChatterIsNoProblem() {
        assertThat(outcome("checks 0", "LOG:  library loaded")).isInstanceOf(Sized.class);
        assertThat(outcome("size 0", "LOG:  library loaded\n145")).isInstanceOf(Sized.class);
    }

    @Test
    void aBadHbaLineIsNamedByItsIndex() {
        assertThat(problems("hba 0", "9\tinvalid authentication method \"magic\""))
                .singleElement()
                .asString()
                .startsWith("spec.postgres.hba[1]: Postgres says: invalid authentication method \"magic\".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres 0   | postgres (PostgreSQL) 16.4                             | has PostgreSQL 16
            postgres 127 | postgres: command not found                            | no working postgres
            patroni 0    | patroni 3.0.2                                          | has Patroni 3
            patroni 127  | patroni: command not found                             | no working patroni
            initdb 1     | initdb: could not look up effective user ID 999        | user ID 999
            """)
    void anUnfitImageIsRefused(String step, String output, String text) {
        assertThat(problems(step, output)).singleElement().satisfies(problem -> {
            assertThat(problem.field()).isEqualTo("spec.image");
            assertThat(problem.message()).contains("pg:17", text);
        });
    }

    @Test
    void aStepThatTheNodeFailedIsTriedAgain() {
        assertThat(outcome("checks 137", "")).isInstanceOf(Retry.class);
        assertThat(outcome("initdb 1", "FATAL:  could not write to file \"x\": No space left on device"))
                .isInstanceOf(Retry.class);
    }

    @Test
    void theKeyFollowsTheImageAndEverySettingButNotTheirSpelling() {
        assertThat(List.of(
                        request("pg:17", Map.of(), List.of()).key(),
                        request("pg:18", Map.of(), List.of()).key(),
                        request("pg:17", Map.of("work_mem", "1GB"), List.of()).key(),
                        request("pg:17", Map.of("max_connections", "101"), List.of())
                                .key(),
                        request("pg:17", Map.of(), List.of("#")).key()))
                .doesNotHaveDuplicates()
                .allMatch(key -> key.matches("[0-9a-f]{10}"))
                .contains(
                        request("pg:17", Map.of("WORK_MEM", "1 Gi"), List.of()).key());
    }

    @Test
    void anExtensionsValueStaysTextInSql() {
        assertThat(REQUEST.checks().lines()).contains("ALTER SYSTEM SET \"pg_stat_statements.maxx\" = 'it''s'");
    }

    private static SizingRequest request(String image, Map<String, String> parameters, List<String> hba) {
        return new SizingRequest(image, Settings.read(parameters, hba, Optional.empty(), 1, problem -> {
            throw new AssertionError(problem.toString());
        }));
    }

    /** The good report with one step replaced: the last of a name counts. */
    private static SizingOutcome outcome(String step, String output) {
        return SizingReport.read(REQUEST, GOOD + "== " + step + "\n" + output + "\n");
    }

    private static List<Problem> problems(String step, String output) {
        SizingOutcome outcome = outcome(step, output);
        assertThat(outcome).isInstanceOf(Refused.class);
        return ((Refused) outcome).problems();
    }
}
