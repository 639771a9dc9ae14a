package io.hugepg.core.backup;

import io.hugepg.core.health.Finding;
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
        List<Request> changed, List<Task> tasks, Finding health, Optional<Window> window, boolean busy) {

    /** One thing to do. */
    public sealed interface Task {}

    /** Has the primary read the repository. */
    public record Survey() implements Task {}

    /** Has the primary take a backup. */
    public record Take(Request request) implements Task {}

    /** Creates a PostgresBackup for the schedule. */
    public record Ask(String name, boolean full) implements Task {}

    /** Deletes a scheduled PostgresBackup that tells of nothing any more. */
    public record Forget(String name) implements Task {}

    /** What can be restored. */
    public record Window(Backup last, Instant from, Instant to) {}
}
