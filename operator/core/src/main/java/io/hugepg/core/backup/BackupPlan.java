package io.hugepg.core.backup;

import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of planning a cluster's backups in one reconcile.
 *
 * @param changed the requests whose state must be stored before the tasks run
 * @param window empty while the repository cannot be read, or has no backup
 */
public record BackupPlan(
        List<BackupRequest> changed, List<Task> tasks, StatusCondition health, Optional<Window> window, boolean busy) {

    /** This plan, changed to report that the API server refused to create the scheduled PostgresBackup. */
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

    /** Has the primary take a backup. {@code keep} is the retention, in full backups or days. */
    public record Take(BackupRequest request, int keep) implements Task {}

    /** Creates a PostgresBackup for the schedule. */
    public record Ask(String name, boolean full) implements Task {}

    /** Deletes a scheduled PostgresBackup that has expired, or is an old failure. */
    public record Forget(String name) implements Task {}

    /**
     * What can be restored.
     *
     * @param from empty while WAL is missing after the last backup
     * @param to empty until the primary has archived a commit since {@code from}
     */
    public record Window(List<Backup> backups, Optional<Instant> from, Optional<Instant> to, List<OldStanza> old) {
        public Backup last() {
            return backups.get(backups.size() - 1);
        }

        /** Falls back to the earlier end of the window, which still holds until a new primary reports its own. */
        public Optional<Instant> toOr(Optional<Instant> earlier) {
            return to.or(() -> earlier.filter(
                    time -> from.filter(start -> !time.isBefore(start)).isPresent()));
        }
    }
}
