package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of a backup. */
public record PostgresBackupStatus(
        @Default("-1") @JsonPropertyDescription("The generation of the spec that this describes; -1 before the first.")
        long observedGeneration,

        @JsonPropertyDescription("Pending, Running, Completed, Failed, or Expired once retention has removed it.")
        @Nullable
        String phase,

        @JsonPropertyDescription("The stanza that holds it, for spec.restore.stanza.") @Nullable
        String stanza,

        @JsonPropertyDescription("Its label, for spec.restore.backup.") @Nullable
        String backup,

        @JsonPropertyDescription("When it completed or failed.") @Nullable
        String finishedAt,

        @JsonPropertyDescription("The bytes that it added to the repository.") @Nullable
        Long storedBytes,

        @JsonPropertyDescription("Ready once it has completed, Reconciling until then, and Stalled if it failed.")
        @Nullable
        List<Condition> conditions) {}
