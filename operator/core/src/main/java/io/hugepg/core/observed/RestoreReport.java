package io.hugepg.core.observed;

import io.hugepg.core.backup.PgBackRestError;
import io.hugepg.core.backup.RestoreSource;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the restore script printed when it failed.
 *
 * @param step the step that failed
 * @param stanzas the newest stanzas in the repository that have a backup
 * @param labels the newest backups of the stanza that it chose
 * @param lastCommit the time of the last transaction that it replayed, as Postgres writes it
 */
public record RestoreReport(String step, String error, List<Stanza> stanzas, List<String> labels, String lastCommit) {
    private static final String CHOICES =
            "Name a stanza that has a backup in spec.restore.stanza; or set spec.backup.whenFound to StartEmpty; or use another path.";

    /** The image is the user's, so any field of the JSON may be absent. */
    public RestoreReport {
        step = Objects.toString(step, "");
        error = Objects.toString(error, "");
        stanzas = present(stanzas);
        labels = present(labels);
        lastCommit = Objects.toString(lastCommit, "");
    }

    /** A stanza, with the end of its first backup and the time of its last write, in epoch seconds. */
    public record Stanza(String name, long from, long to) {
        /** The end of the year 9999. */
        private static final long LATEST = 253_402_300_799L;

        public Stanza {
            name = Objects.toString(name, "");
            from = Math.max(0, Math.min(from, LATEST));
            to = Math.max(0, Math.min(to, LATEST));
        }

        String window() {
            if (from == 0) {
                return "WAL until about " + Instant.ofEpochSecond(to) + ", and no backup";
            }
            return "from " + Instant.ofEpochSecond(from + 1) + " to about "
                    + Instant.ofEpochSecond(Math.max(from + 1, to));
        }
    }

    public ServerState.Failing explain() {
        if (stanzas.isEmpty() && (step.equals("early") || step.equals("late"))) {
            return refused("spec.restore.time is outside what the archive holds. Remove it to restore everything.");
        }
        return switch (step) {
            case "occupied" ->
                refused(
                        "Its volume already holds a database, which a restore never overwrites. Restore under a new name, or delete the cluster and its claims first.");
            case "stanza" ->
                refused(
                        stanzas.isEmpty()
                                ? "The repository has no backup under that path. Set spec.restore.repository.path to the source's, which by default is /NAMESPACE/NAME."
                                : "Set spec.restore.stanza to one of: " + listed()
                                        + "."
                                        + (error.isEmpty()
                                                ? ""
                                                : " These are damaged, or have another passphrase: " + error + "."));
            case "alive" ->
                refused(
                        "A database that is still running writes to this repository path: " + listed()
                                + ". Give this cluster a spec.backup.repository.path of its own, and to copy that database set spec.restore too; or stop the other.");
            case "unrelated" ->
                refused("The repository path holds more than one database: " + listed() + ". " + CHOICES);
            case "unfinished" ->
                refused("The last database in the repository path was lost before its first backup ended: " + listed()
                        + ". " + CHOICES);
            case "superseded" ->
                refused(
                        "spec.restore would bring back an older state than the cluster's own repository holds: "
                                + listed()
                                + ". Remove spec.restore to go on from the latest; or set spec.backup.whenFound to StartEmpty to restore the older state all the same.");
            case "label" ->
                refused("spec.restore.backup is not in the repository. The newest are: " + String.join(", ", labels)
                        + ".");
            case "early" ->
                refused("spec.restore.time is before the end of the backup to start from. The window is "
                        + stanzas.get(0).window() + ".");
            case "late" ->
                refused("spec.restore.time is after the last transaction in the archive. The window is from "
                        + Instant.ofEpochSecond(stanzas.get(0).from() + 1) + " to "
                        + RestoreSource.time(lastCommit, unknown -> {})
                                .map(time -> "just before " + time)
                                .orElse("the end of the last backup")
                        + ". If the source still runs, wait: the restore tries again as more is archived."
                        + " Otherwise choose a time in the window, or remove it to restore everything.");
            case "version" ->
                refused("The backup is of PostgreSQL " + error + ". Set spec.image to an image of that version.");
            case "gap" ->
                refused("The archive is damaged: the WAL breaks off at or after the file " + error
                        + ". Set spec.restore.time to before "
                        + RestoreSource.time(lastCommit, unknown -> {})
                                .map(Instant::toString)
                                .orElse("that") + ", or name a backup.");
            case "postgres" ->
                new ServerState.Failing(ServerState.Fault.RESTORE, "Postgres could not replay the WAL: " + error);
            default -> trouble(PgBackRestError.of(error));
        };
    }

    private String listed() {
        return stanzas.stream()
                .map(stanza -> stanza.name() + " (" + stanza.window() + ")")
                .collect(Collectors.joining(", "));
    }

    private ServerState.Failing trouble(PgBackRestError trouble) {
        return trouble.cause() == PgBackRestError.Cause.DAMAGED
                ? refused(trouble.message()
                        + " Name an earlier one in spec.restore.backup, with a time or with time: latest, so that the WAL after it is replayed. The newest are: "
                        + String.join(", ", labels) + ".")
                : new ServerState.Failing(ServerState.Fault.RESTORE, trouble.message());
    }

    private static <T> List<T> present(@Nullable List<T> items) {
        return Stream.ofNullable(items)
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .toList();
    }

    private static ServerState.Failing refused(String cause) {
        return new ServerState.Failing(ServerState.Fault.RESTORE_REFUSED, cause);
    }
}
