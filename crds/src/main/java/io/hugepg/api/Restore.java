package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** The backup that a new cluster starts from. */
public record Restore(
        @Required @JsonPropertyDescription("The source's repository. It is only read.")
        BackupRepository repository,

        @Size(max = 128)
        @JsonPropertyDescription("The source's status.backup.stanza. Needed only if the path holds more than one.")
        @Nullable
        String stanza,

        @Size(max = 64)
        @JsonPropertyDescription(
                "A backup's label, such as 20260102-020000F. Without a time, the data is as it was when that backup ended.")
        @Nullable
        String backup,

        @Size(max = 64)
        @JsonPropertyDescription(
                "The last moment to restore, with its zone, such as 2026-01-02T15:04:05Z. Or latest, for all that was archived, which is the default unless a backup is named.")
        @Nullable
        String time) {}
