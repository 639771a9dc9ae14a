package io.hugepg.core.backup;

import io.hugepg.core.memory.Resources;
import org.jspecify.annotations.Nullable;

/**
 * What {@code spec.backup} asks for. The schedules are in {@link Schedule}'s form. {@code startEmpty} makes a new
 * cluster ignore any backups in the repository.
 */
public record BackupPolicy(
        Repository repository,
        String full,
        String incremental,
        Retention retention,
        int processes,
        boolean startEmpty,
        @Nullable DrillPolicy drill) {
    public static final String WEEKLY = "0 2 * * 0";
    public static final String DAILY = "0 2 * * *";
    public static final int USUAL_PROCESSES = 2;

    /** Enough processes to keep up with a large machine's WAL, while leaving most CPUs to the database. */
    public static int processesFor(Resources resources) {
        long millicores = resources.given(Resources.CPU).orElse(0L);
        return (int) Math.max(USUAL_PROCESSES, Math.min(8, millicores / 4000));
    }

    /** How many full backups to keep, or how many days. */
    public record Retention(int amount, boolean inDays) {
        public static final Retention USUAL = new Retention(4, false);
    }
}
