package io.hugepg.core.backup;

import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of planning one pass over a cluster's backups.
 *
 * @param changed the requests whose state is to be stored, which comes before the tasks
 * @param window empty while the repository cannot be read, or has no backup
 */
public record BackupPlan(
        List<BackupRequest> changed, List<Task> tasks, StatusCondition health, Optional<Window> window, boolean busy) {

    /** The same, once the API server has refused the PostgresBackup that the schedule asks for. */
    public BackupPlan refused(String message) {
        return new BackupPlan(
                changed,
                tasks,
                new StatusCondition(
                        StatusCondition.BACKUP_HEALTHY,
                        StatusCondition.Truth.False,
                        Reason.RequestRefused,
                        "The API server refused the scheduled backup: " + message),
                window,
                false);
    }

    /** One thing to do. */
    public sealed interface Task {}

    /** Has the primary read the repository. */
    public record Survey() implements Task {}

    /** Has the primary take a backup, and then keep so many full backups or days. */
    public record Take(BackupRequest request, int keep) implements Task {}

    /** Creates a PostgresBackup for the schedule. */
    public record Ask(String name, boolean full) implements Task {}

    /** Deletes a scheduled PostgresBackup that tells of nothing any more. */
    public record Forget(String name) implements Task {}

    /**
     * What can be restored.
     *
     * @param from empty while WAL is missing after the last backup
     * @param to empty until the primary has archived a commit since {@code from}
     */
    public record Window(Backup last, Optional<Instant> from, Optional<Instant> to) {
        /** A new primary has yet to say how far the archive goes, and what the last one said still holds. */
        public Optional<Instant> toOr(Optional<Instant> earlier) {
            return to.or(() -> earlier.filter(
                    time -> from.filter(start -> !time.isBefore(start)).isPresent()));
        }
    }
}
