package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** Continuous archiving, and scheduled backups. */
public record Backups(
        @Required @JsonPropertyDescription("Where backups and WAL go.")
        BackupRepository repository,

        @JsonPropertyDescription("When backups are taken. The first full one is taken at once.") @Nullable
        Schedule schedule,

        @JsonPropertyDescription("What is kept. The default is the last 4 full backups, with all that builds on them.")
        @Nullable
        Retention retention,

        @JsonPropertyDescription(
                "What a new cluster does if its path already holds backups. Restore, the default: it brings that database back. StartEmpty: it leaves them alone.")
        @Nullable
        WhenFound whenFound,

        @Min(1)
        @Max(32)
        @JsonPropertyDescription(
                "How many processes archive WAL, take a backup or restore one, inside the instance's CPU and memory limits. The default is 2, or a quarter of the instance's CPUs, up to 8.")
        @Nullable
        Integer processes,

        @JsonPropertyDescription("If given, even as {}, the latest backup is regularly restored and checked.") @Nullable
        Drill drill) {

    /** A restore that proves the backups. */
    public record Drill(
            @Size(max = 128)
            @JsonPropertyDescription(
                    "As schedule.full. The default is \"0 5 * * 0\", and the first drill follows the first backup.")
            @Nullable
            String schedule,

            @Size(max = 16384)
            @JsonPropertyDescription(
                    "One statement that must give one true value. It runs read-only, and can read every table.")
            @Nullable
            String sql,

            @Size(min = 1, max = 63)
            @JsonPropertyDescription("The database that sql runs in. The default is app.")
            @Nullable
            String database,

            @Size(max = 32) @JsonPropertyDescription("How long sql may run. The default is 10m.") @Nullable
            String timeout) {}

    /** What a new cluster does with backups that are in its path. */
    public enum WhenFound {
        Restore,
        StartEmpty
    }

    /** When backups are taken. */
    public record Schedule(
            @Size(max = 128)
            @JsonPropertyDescription(
                    "Five cron fields, in UTC or after CRON_TZ=ZONE; a name such as @daily; or never. The default is \"0 2 * * 0\".")
            @Nullable
            String full,

            @Size(max = 128)
            @JsonPropertyDescription("As full, for backups of what has changed. The default is \"0 2 * * *\".")
            @Nullable
            String incremental) {}

    /** What is kept. */
    public record Retention(
            @Min(1)
            @Max(1000)
            @JsonPropertyDescription(
                    "Keeps this many scheduled full backups, and those taken on demand since the first of them.")
            @Nullable
            Integer fullBackups,

            @Min(1) @Max(3660) @JsonPropertyDescription("Keeps all that it takes to go back this many days.") @Nullable
            Integer days) {}
}
