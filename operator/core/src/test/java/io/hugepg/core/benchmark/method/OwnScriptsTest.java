package io.hugepg.core.benchmark.method;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OwnScriptsTest {

    private final List<Problem> problems = new ArrayList<>();

    @Test
    void commandsAreCountedAsPgbenchCountsThem() {
        assertThat(ScriptLines.ofCommands("""
    -- a comment; with a semicolon
    \\set a random(1, \\
      10)
    select ';', $x$ ;
    $x$ as "b;" \\gset
    /* ; */ select 1 \\; select (2;
    ); select E'\\';';

    \\if :a
    end
    """)).containsExactly(2, 4, 6, 7, 9, 10);
    }

    @Test
    void filesFromWindowsAreTheSame() {
        OwnScripts typed = OwnScripts.read(
                Map.of("INIT.SQL", "\uFEFFselect 1;\r\n", "a.sql", "select 2;\r\n", "README", "x"), problems::add);

        assertThat(problems).isEmpty();
        assertThat(typed.files()).isEqualTo(Map.of("init.sql", "select 1;\n", "1.sql", "select 2;\n"));
        assertThat(OwnScripts.ofFiles(List.of("a.sql"), typed.files())).isEqualTo(typed);
    }

    @Test
    void anEmptyScriptOrTooManyAreRefused() {
        OwnScripts.read(
                IntStream.rangeClosed(0, 10)
                        .boxed()
                        .collect(Collectors.toMap(n -> n + ".sql", n -> n == 3 ? "-- later" : "select 1")),
                problems::add);

        assertThat(problems)
                .extracting(Problem::message)
                .satisfiesExactly(
                        first -> assertThat(first).contains("at most 10"),
                        second -> assertThat(second).startsWith("3.sql has no command"));
    }

    @Test
    void aCopyStartsNoJobAndArchivesNothing() {
        assertThat(ClusterParameters.alone(Map.of(
                        "shared_preload_libraries",
                        "pg_cron,$libdir/pg_stat_statements,pg_prewarm",
                        "archive_command",
                        "push",
                        "archive_mode",
                        "on",
                        "statement_timeout",
                        "1s",
                        "checkpoint_timeout",
                        "15min",
                        "log_statement",
                        "all",
                        "work_mem",
                        "8MB")))
                .isEqualTo(Map.of(
                        "shared_preload_libraries",
                        "$libdir/pg_stat_statements",
                        "archive_mode",
                        "off",
                        "checkpoint_timeout",
                        "15min",
                        "work_mem",
                        "8MB",
                        "max_logical_replication_workers",
                        "0",
                        "timescaledb.max_background_workers",
                        "0"));
    }
}
