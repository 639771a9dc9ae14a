package io.hugepg.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    static Settings read(Map<String, String> typed) {
        return Settings.read(typed, List.of(), Optional.empty(), 1, problem -> {
            throw new AssertionError(problem.toString());
        });
    }

    static List<Problem> problems(Map<String, String> typed, int instances) {
        List<Problem> problems = new ArrayList<>();
        Settings.read(typed, List.of(), Optional.empty(), instances, problems::add);
        return problems;
    }

    private static void assertRefused(Map<String, String> typed, String field, String text) {
        assertThat(problems(typed, 1)).singleElement().satisfies(problem -> {
            assertThat(problem.field()).isEqualTo(field);
            assertThat(problem.message()).contains(text);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "32GB",
                "32gb",
                "32 GB",
                "32\u00a0GB",
                "32Gi",
                "32GiB",
                "32768MB",
                "'32GB'",
                " 32GB\n",
                "0.03125TB"
            })
    void everySpellingOfASizeGivesTheSameSettings(String size) {
        Settings settings = read(Map.of(" Shared_Buffers ", size));

        assertThat(settings).isEqualTo(read(Map.of("shared_buffers", "32GB")));
        assertThat(settings.sharedBuffers()).isEqualTo(Bytes.gibi(32));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            work_mem                      | 0.1GB           | 102MB
            work_mem                      | 1.5 gb          | 1536MB
            wal_buffers                   | -1              | -1
            log_temp_files                | 0               | 0
            track_activity_query_size     | 2048            | 2kB
            jit                           | false           | off
            jit                           | F               | off
            jit                           | 1               | on
            synchronous_commit            | true            | on
            synchronous_commit            | Remote_Apply    | remote_apply
            default_transaction_isolation | REPEATABLE READ | repeatable read
            log_min_messages              | debug           | debug2
            random_page_cost              | 1.10            | 1.1
            jit_above_cost                | 1e5             | 100000
            default_statistics_target     | 500.0           | 500
            checkpoint_timeout            | 5m              | 5min
            checkpoint_timeout            | 300             | 5min
            checkpoint_timeout            | 5 Minutes       | 5min
            checkpoint_timeout            | 1h30m           | 90min
            checkpoint_timeout            | 1h08m           | 68min
            wal_keep_size                 | 0               | 16MB
            wal_keep_size                 | 15MB            | 16MB
            client_min_messages           | info            | notice
            statement_timeout             | 30000           | 30s
            vacuum_cost_delay             | 0.5             | 500us
            log_min_duration_statement    | -1              | -1
            auto_explain.log_min_duration | 1 sec           | 1s
            pg_prewarm.autoprewarm        | false           | off
            timezone                      | 'Europe/Paris'  | Europe/Paris
            application_name              | 'it''s'         | it's
            shared_preload_libraries      | `pg_prewarm, "b" ,a,b` | b,a,pg_prewarm
            shared_preload_libraries      | ''              | pg_prewarm
            """)
    void aValueHasOneSpelling(String name, String typed, String expected) {
        assertThat(read(Map.of(name, typed)).parameters()).containsEntry(name, expected);
    }

    /** The amounts are those that {@code postgres -C} prints for the same values. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            shared_buffers               | 65536      | 512MB
            shared_buffers               | 1000.6     | 8008kB
            wal_keep_size                | 1024       | 1GB
            work_mem                     | 4096       | 4MB
            work_mem                     | 100.5      | 100kB
            work_mem                     | 010MB      | 8MB
            work_mem                     | 0x10MB     | 16MB
            work_mem                     | 0x10B      | 267kB
            temp_file_limit              | -1kB       | -1
            wal_buffers                  | -8kB       | -1
            default_statistics_target    | 0100       | 64
            default_statistics_target    | 0X40       | 64
            default_statistics_target    | 100.5      | 100
            default_statistics_target    | 101.5      | 102
            default_statistics_target    | 0100.5     | 100
            default_statistics_target    | 1.234e2    | 123
            extra_float_digits           | -0x2       | -2
            random_page_cost             | 010        | 10
            random_page_cost             | 0x10       | 16
            statement_timeout            | 010s       | 8s
            statement_timeout            | 0x1d       | 29ms
            log_min_duration_statement   | -1ms       | -1
            log_min_duration_statement   | -0.6       | -1
            vacuum_cost_delay            | 010ms      | 10ms
            autovacuum_vacuum_cost_delay | -0.5       | -0.5
            """)
    void aNumberMeansWhatItDoesToPostgres(String name, String typed, String expected) {
        assertThat(read(Map.of(name, typed)).parameters()).containsEntry(name, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            work_mem                 | 64MB\t\t# min 64kB    | 64MB
            work_mem                 | '64\tMB'# it's enough  | 64MB
            jit                      | off #                  | off
            log_statement            | 'ddl' # none, ddl, mod | ddl
            shared_preload_libraries | 'a,b' # (restart)      | a,b,pg_prewarm
            archive_timeout          | 300 # five minutes     | 300
            application_name         | shop # 1               | shop # 1
            """)
    void aCommentIsDroppedUnlessTheValueIsText(String name, String typed, String expected) {
        assertThat(read(Map.of(name, typed)).parameters()).containsEntry(name, expected);
    }

    @Test
    void aCommentHidesNoSecondLine() {
        assertRefused(Map.of("jit", "off # a\nfsync = off"), "spec.postgres.parameters.jit", "line break");
    }

    @Test
    void aRealMayBeAsLargeAsADouble() {
        assertThat(read(Map.of("jit_above_cost", "1e100")))
                .isEqualTo(read(Map.of("jit_above_cost", "1" + "0".repeat(100))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "32gb", "5m", "007", "%m [%p] ", "", "it's", "'a', 'b'", "C:\\x", "$(HOME) # é"})
    void textStaysAsTyped(String text) {
        Map<String, String> typed = Map.of("application_name", text, "log_line_prefix", text, "app.flag", text);

        assertThat(read(typed).parameters()).containsAllEntriesOf(typed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shared_buffers            | 32G         | Write 32GB
            shared_buffers            | 512m        | Write 512MB
            shared_buffers            | 8           | comes to 64kB
            shared_buffers            | 25%         | not a size
            shared_buffers            | -1GB        | not a size
            shared_buffers            | 0           | 128kB
            shared_buffers            | 1e30GB      | larger than any value
            max_connections           | 1,000       | not a number
            max_connections           | 089         | octal
            jit_above_cost            | 1e999       | exponent
            statement_timeout         | -5s         | not a duration
            max_connections           | 99999999999 | larger than any value
            statement_timeout         | 5 weeks     | not a duration
            statement_timeout         | 1h30        | not a duration
            jit                       | maybe       | on or off
            shared_preload_libraries  | a b         | commas
            max_connections           | 24          | below 25
            max_locks_per_transaction | 31          | below 32
            max_worker_processes      | 1           | below 2
            max_wal_senders           | 2           | below 3
            max_replication_slots     | 3           | below 4
            max_prepared_transactions | -1          | below 0
            wal_level                 | minimal     | replica or logical
            wal_keep_size             | -1          | negative
            maintenance_work_mem      | 512kB       | below 1MB
            icu_validation_level      | info        | Patroni drops
            io_method                 | io_uring    | seccomp
            HUGE_PAGES                | on          | spec.hugePages.policy
            huge_page_size            | 2MB         | spec.hugePages.size
            shared_memory_type        | sysv        | mmap
            include_dir               | /tmp        | cannot be included
            hba_file                  | /x          | spec.postgres.hba
            port                      | 5433        | 5432
            ssl                       | off         | always on
            ssl_key_file              | /x          | always on
            archive_command           | true        | archiving
            recovery_target_time      | now         | recovery settings
            primary_conninfo          | host=x      | recovery settings
            synchronous_standby_names | *           | spec.durability
            hot_standby               | off         | stays on
            allow_alter_system        | on          | stays off
            password_encryption       | md5         | scram-sha-256
            logging_collector         | on          | kubectl logs
            wal_keep_segments         | 8           | wal_keep_size
            hugepg.x                  | 1           | prefix
            work mem                  | 4MB         | not a parameter's name
            a.b"; DROP                | 1           | not a parameter's name
            """)
    void aProblemNamesTheFieldAndTheFix(String name, String value, String text) {
        assertRefused(Map.of(name, value), "spec.postgres.parameters." + name, text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\nhuge_pages = try", "a\r", "a\0b", "a\u001b[0m", "a\u2028b"})
    void controlCharactersAreRefused(String value) {
        assertRefused(Map.of("app.x", value), "spec.postgres.parameters.app.x", "control character");
    }

    @Test
    void limitsAreStated() {
        assertThat(problems(Map.of("app.x", "x".repeat(1024)), 1)).isEmpty();
        assertRefused(Map.of("app.x", "x".repeat(1025)), "spec.postgres.parameters.app.x", "limit is 1024");
        assertRefused(Map.of("x".repeat(64), ""), "spec.postgres.parameters." + "x".repeat(63) + "...", "limit is 63");
        assertRefused(many(201, ""), "spec.postgres.parameters", "limit is 200");
        assertRefused(many(40, "x".repeat(1000)), "spec.postgres.parameters", "limit is 32768");
    }

    @Test
    void twoSpellingsOfANameMustAgree() {
        assertThat(read(Map.of("work_mem", "1GB", "WORK-MEM", "1024mb")).parameters())
                .containsEntry("work_mem", "1GB");
        assertRefused(Map.of("work_mem", "1GB", "WORK_MEM", "2GB"), "spec.postgres.parameters.work_mem", "WORK_MEM");
    }

    @Test
    void repeatingWhatHoldsAnywayChangesNothing() {
        assertThat(read(Map.of("ssl", "true", "wal_log_hints", "ON", "max_connections", "100", "wal_level", "archive")))
                .isEqualTo(read(Map.of()));
        assertThat(read(Map.of("listen_addresses", "'*'", "port", "5432 # (change requires restart)")))
                .isEqualTo(read(Map.of()));
    }

    @Test
    void everyInstanceNeedsASenderAndASlot() {
        Map<String, String> typed = Map.of("max_wal_senders", "5", "max_replication_slots", "5");

        assertThat(problems(typed, 5)).isEmpty();
        assertThat(problems(typed, 6))
                .extracting(Problem::field)
                .containsExactly(
                        "spec.postgres.parameters.max_wal_senders", "spec.postgres.parameters.max_replication_slots");
    }

    @Test
    void sharedBuffersDefaultToAQuarterOfTheLimit() {
        Settings limited = Settings.read(Map.of(), List.of(), Optional.of(new Bytes(2_000_000_000)), 1, problem -> {});

        assertThat(limited.parameters()).containsEntry("shared_buffers", "476MB");
        assertThat(read(Map.of()).sharedBuffers()).isEqualTo(Bytes.mebi(128));
    }

    @Test
    void clusterWideSettingsAreKeptApart() {
        Settings settings =
                read(Map.of("max_connections", "500", "wal_level", "Logical", "track_commit_timestamp", "true"));

        assertThat(settings.clusterWide())
                .isEqualTo(new ClusterWide(new Capacity(500, 64, 8, 0, 32, 32), "logical", true));
        assertThat(settings.parameters().keySet())
                .doesNotContainAnyElementsOf(settings.clusterWide().parameters().keySet())
                .doesNotContain("huge_pages", "huge_page_size");
        assertThat(settings.withCapacity(read(Map.of()).clusterWide().capacity()))
                .isEqualTo(read(Map.of("wal_level", "logical", "track_commit_timestamp", "on")));
    }

    @Test
    void aFileIsSortedAndEscaped() {
        assertThat(ConfigFile.render(Map.of("b", "it's \\ #\n", "a", ""))).isEqualTo("a = ''\nb = 'it''s \\\\ #\\n'\n");
    }

    @Test
    void aDigestIsTheStartOfSha256() {
        assertThat(Digest.of("abc")).isEqualTo("ba7816bf8f");
    }

    private static Map<String, String> many(int count, String value) {
        Map<String, String> typed = new HashMap<>();
        for (int i = 0; i < count; i++) {
            typed.put("app.p" + i, value);
        }
        return typed;
    }

    @Test
    void walIsBoundedOnASmallVolumeUnlessTheUserSaysOtherwise() {
        Settings plain = Settings.read(Map.of(), List.of(), Optional.empty(), 1, problem -> {});
        Settings own = Settings.read(Map.of("max_wal_size", "900MB"), List.of(), Optional.empty(), 1, problem -> {});
        assertThat(plain.onVolumeOf(Bytes.gibi(1)).parameters()).containsEntry("max_wal_size", "256MB");
        assertThat(plain.onVolumeOf(Bytes.gibi(4)).parameters()).doesNotContainKey("max_wal_size");
        assertThat(own.onVolumeOf(Bytes.gibi(1)).parameters()).containsEntry("max_wal_size", "900MB");
    }
}
