package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.sizing.SegmentEstimate;
import io.hugepg.e2e.support.Lab;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The offline estimate against real binaries. It leaves what it measured in {@code target/segments-MAJOR.tsv}. */
@Tag("plugin")
class EstimateIT {
    private static final int CASES = Integer.getInteger("estimate.cases", 200);
    private static final long SEED = Long.getLong("estimate.seed", 1);

    /** Values are drawn evenly on a logarithmic scale, and are multiples of {@code step}. */
    private record Range(String name, int least, int most, int step, String unit, int since) {
        Range(String name, int least, int most) {
            this(name, least, most, 1, "", 17);
        }

        static Range cache(String name) {
            return new Range(name, 16, 131072, 16, "", 17);
        }

        String draw(Random random) {
            return Math.round(least * Math.pow((double) most / least, random.nextDouble())) / step * step + unit;
        }
    }

    private static final List<Range> RANGES = List.of(
            new Range("shared_buffers", 1, 1 << 20, 1, "MB", 17),
            new Range("wal_buffers", 32, 2_000_000, 1, "kB", 17),
            new Range("min_dynamic_shared_memory", 1, 8192),
            new Range("max_connections", 10, 20000),
            new Range("max_locks_per_transaction", 10, 8192),
            new Range("max_pred_locks_per_transaction", 10, 4096),
            new Range("max_prepared_transactions", 1, 10000),
            new Range("max_worker_processes", 1, 2000),
            new Range("max_wal_senders", 1, 1000),
            new Range("max_replication_slots", 1, 100_000),
            new Range("max_logical_replication_workers", 1, 100_000),
            new Range("max_files_per_process", 64, 100_000),
            new Range("autovacuum_max_workers", 1, 1000),
            new Range("track_activity_query_size", 100, 1 << 20),
            new Range("pg_stat_statements.max", 100, 5_000_000),
            Range.cache("transaction_buffers"),
            Range.cache("commit_timestamp_buffers"),
            Range.cache("subtransaction_buffers"),
            Range.cache("multixact_member_buffers"),
            Range.cache("multixact_offset_buffers"),
            Range.cache("notify_buffers"),
            Range.cache("serializable_buffers"),
            new Range("autovacuum_worker_slots", 1, 1000, 1, "", 18),
            new Range("io_max_concurrency", 1, 1024, 1, "", 18),
            new Range("io_max_combine_limit", 1, 128, 1, "", 18),
            new Range("io_workers", 1, 32, 1, "", 18),
            new Range("max_active_replication_origins", 1, 100_000, 1, "", 18));

    @ParameterizedTest
    @ValueSource(ints = {17, 18})
    void isNeverBelowPostgresAndAtMost3PercentOr16MiAbove(int major, @TempDir Path folder) throws Exception {
        List<String> installed = Lab.run("conda", "pg" + major, "postgresql=" + major)
                .ok()
                .lines()
                .toList();
        String bin = installed.get(installed.size() - 1);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        run(folder, List.of(bin + "/initdb", "-D", "data", "-U", "postgres", "--no-sync", "--set", "huge_pages=off"));

        Random random = new Random(SEED + major);
        List<String> table = new ArrayList<>();
        for (int i = 0; i < CASES; i++) {
            Map<String, String> parameters = draw(random, major);
            List<String> command =
                    new ArrayList<>(List.of(bin + "/postgres", "-D", "data", "-C", "shared_memory_size"));
            parameters.forEach((name, value) -> command.add("--" + name + "=" + value));
            long real = Long.parseLong(run(folder, command));

            SegmentEstimate estimate = SegmentEstimate.of(parameters, major);
            assertThat(estimate.segment())
                    .as("%s", parameters)
                    .isBetween(Bytes.mebi(real), Bytes.mebi(real + Math.max(16, real * 3 / 100)));
            assertThat(estimate.unknownLibraries()).isEmpty();
            table.add(major + "\t" + real + "\t"
                    + parameters.entrySet().stream().map(Object::toString).collect(Collectors.joining(" ")));
        }
        Files.write(Lab.ROOT.resolve("e2e/target/segments-" + major + ".tsv"), table);
    }

    /** Some cases set few parameters, so that no large part of the segment hides an error in a small one. */
    private static Map<String, String> draw(Random random, int major) {
        double share = Math.pow(random.nextDouble(), 2);
        Map<String, String> parameters = new TreeMap<>();
        for (Range range : RANGES) {
            if (major >= range.since() && random.nextDouble() < share) {
                parameters.put(range.name(), range.draw(random));
            }
        }
        for (String name : List.of("hot_standby", "track_commit_timestamp")) {
            if (random.nextDouble() < share) {
                parameters.put(name, random.nextBoolean() ? "on" : "off");
            }
        }
        parameters.put(
                "shared_preload_libraries",
                Stream.of("pg_stat_statements", "pg_prewarm", "auto_explain", "auth_delay", "passwordcheck", "plpgsql")
                        .filter(library -> random.nextBoolean())
                        .collect(Collectors.joining(",")));
        return parameters;
    }

    /** Postgres refuses to run as root. */
    private static String run(Path folder, List<String> command) throws IOException, InterruptedException {
        List<String> line = new ArrayList<>();
        if ("root".equals(System.getProperty("user.name"))) {
            line.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        line.addAll(command);
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor())
                .as("%s: %s", line, Files.readString(errors))
                .isZero();
        return out.strip();
    }
}
