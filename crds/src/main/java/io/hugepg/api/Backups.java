package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** Continuous archiving, and scheduled backups. */
public record Backups(
        @Required @JsonPropertyDescription("Where backups and WAL go.")
        BackupRepository repository,

        @JsonPropertyDescription("When backups are taken. The first full one is taken at once.") @Nullable
        Schedule schedule,

        @JsonPropertyDescription("What is kept. The default is the last 4 full backups, with all that builds on them.")
        @Nullable
        Retention retention) {

    /** When backups are taken. */
    public record Schedule(
            @Size(max = 128)
            @JsonPropertyDescription(
                    "Five cron fields in UTC, a name such as @daily, or never. The default is \"0 2 * * 0\".")
            @Nullable
            String full,

            @Size(max = 128)
            @JsonPropertyDescription("As full, for backups of what has changed. The default is \"0 2 * * *\".")
            @Nullable
            String incremental) {}

    /** What is kept. */
    @ValidationRule(value = "!(has(self.fullBackups) && has(self.days))", message = "give either fullBackups or days")
    public record Retention(
            @Min(1) @Max(1000) @JsonPropertyDescription("Keeps this many full backups.") @Nullable
            Integer fullBackups,

            @Min(1) @Max(3660) @JsonPropertyDescription("Keeps all that it takes to go back this many days.") @Nullable
            Integer days) {}
}
