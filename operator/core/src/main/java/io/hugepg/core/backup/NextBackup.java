package io.hugepg.core.backup;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When the next backup of each kind is due. It counts from the last backup taken, so missed runs cause one catch-up
 * backup.
 */
record NextBackup(Optional<Instant> full, Instant time) {

    /** A gap in the archive makes a backup due at once, because nothing after the gap can be restored. */
    static Optional<NextBackup> next(BackupPolicy policy, List<Backup> backups, Optional<Instant> gap) {
        Optional<Instant> lastFull =
                backups.stream().filter(Backup::full).map(Backup::start).max(Comparator.naturalOrder());
        if (lastFull.isEmpty()) {
            // WAL is of no use without a backup, whatever the schedule says.
            return Optional.of(new NextBackup(Optional.of(Instant.EPOCH), Instant.EPOCH));
        }
        Optional<Instant> full = Schedule.after(policy.full(), lastFull.get());
        Optional<Instant> incremental = Schedule.after(
                policy.incremental(), backups.get(backups.size() - 1).start());
        return Stream.of(full, incremental, gap)
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .map(time -> new NextBackup(full, time));
    }

    boolean fullAt(Instant now) {
        return full.filter(time -> !time.isAfter(now)).isPresent();
    }
}
