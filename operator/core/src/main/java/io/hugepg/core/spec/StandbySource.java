package io.hugepg.core.spec;

import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.Repository;
import org.jspecify.annotations.Nullable;

/**
 * What {@code spec.standby} asks for. It has a repository, a Secret to stream with, or both.
 *
 * @param processes how many read the repository
 * @param own where the standby's backups will go, and where it leaves its mark for a hand-over
 */
public record StandbySource(
        @Nullable Repository repository,
        @Nullable String secret,
        int processes,
        @Nullable Repository own) {
    public StandbySource withOwn(@Nullable BackupPolicy backup) {
        return new StandbySource(repository, secret, processes, backup == null ? null : backup.repository());
    }
}
