package io.hugepg.core.drill;

import io.hugepg.core.backup.PgBackRestError;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.observed.RestoreReport;
import io.hugepg.core.text.Excerpt;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code drill.py} printed. The image is the user's, so any field of the JSON may be absent. */
public record DrillReport(
        @Nullable String backup,
        long backupEnd,
        @Nullable String lastCommit,
        long seconds,
        @Nullable String failure) {
    private static final String FULL = "No space left";
    private static final String TOO_SMALL =
            "Its volume, which has the size of an instance's, was too small. Raise spec.storage.size.";

    public DrillJob.State state(Instant time, String stanza) {
        Instant to = RestoreSource.time(Objects.toString(lastCommit, ""), unknown -> {})
                .orElse(Instant.ofEpochSecond(Math.max(0, Math.min(backupEnd, 1L << 35))));
        return ended(new DrillResult(
                time,
                stanza,
                Optional.of(new DrillResult.Restored(Excerpt.line(Objects.toString(backup, ""), 64), to, seconds)),
                Excerpt.line(Objects.toString(failure, ""), 1000)));
    }

    /** For a drill whose restore gave up. */
    public static DrillJob.State of(RestoreReport report, Instant time, String stanza) {
        String error = Excerpt.message(report.error());
        String failure = switch (report.step()) {
            case "pgbackrest" -> PgBackRestError.of(report.error()).message();
            case "gap" -> "A WAL file is missing: the archive breaks off at or after " + error + ". Take a new backup.";
            case "stanza" -> "The repository has no backup in the stanza " + stanza + ".";
            case "version" -> "The backup is of PostgreSQL " + error + ", and the image is not.";
            default -> "Postgres could not replay the WAL: " + error;
        };
        return ended(new DrillResult(time, stanza, Optional.empty(), failure));
    }

    private static DrillJob.State ended(DrillResult result) {
        return result.failure().contains(FULL) ? new DrillJob.CutShort(TOO_SMALL) : new DrillJob.Ended(result);
    }
}
