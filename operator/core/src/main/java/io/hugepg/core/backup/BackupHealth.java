package io.hugepg.core.backup;

import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The condition {@code BackupHealthy}. */
final class BackupHealth {
    private static final Duration MOST_WAIT = Duration.ofMinutes(5);
    private static final Duration GRACE = Duration.ofMinutes(30);
    private static final String KEPT = "WAL is not being archived, and piles up on the instances' volumes. ";

    private BackupHealth() {}

    static StatusCondition of(
            ArchiverStatus archiver,
            Optional<BackupPlan.Window> window,
            Optional<NextBackup> due,
            List<BackupRequest> requests,
            Instant now) {
        Optional<PgBackRestError> refusal =
                archiver.refusal().filter(any -> archiver.waitingSince().isPresent());
        if (refusal.isPresent()) {
            return unhealthy(refusal.get().reason(), KEPT + refusal.get().message());
        }
        if (archiver.survey().isEmpty()) {
            return new StatusCondition(
                    StatusCondition.BACKUP_HEALTHY,
                    StatusCondition.Truth.Unknown,
                    Reason.Configuring,
                    "Reading the repository.");
        }
        Optional<PgBackRestError> trouble = archiver.survey().get().trouble();
        if (trouble.isPresent()) {
            return unhealthy(trouble.get().reason(), trouble.get().message());
        }
        Optional<StatusCondition> behind = behind(archiver, now);
        if (behind.isPresent()) {
            return behind.get();
        }
        if (archiver.survey().get().gap()) {
            return unhealthy(
                    Reason.ArchiveGap,
                    "WAL was lost before it was archived, so what follows cannot be restored until a new backup has ended. One is due now.");
        }
        Instant last = window.map(known -> known.last().stop()).orElse(Instant.EPOCH);
        Optional<BackupRequest> failed = requests.stream()
                .filter(request -> request.state().phase() == BackupRequest.Phase.Failed
                        && request.state().finished().filter(last::isBefore).isPresent())
                .reduce((earlier, later) -> later);
        if (failed.isPresent()) {
            return unhealthy(
                    Reason.BackupFailed,
                    "PostgresBackup " + failed.get().name() + " failed. "
                            + failed.get().state().message());
        }
        if (window.isEmpty()) {
            return unhealthy(Reason.NoBackupYet, "Nothing can be restored until the first full backup has ended.");
        }
        Optional<NextBackup> overdue =
                due.filter(next -> now.isAfter(next.time().plus(GRACE)));
        if (overdue.isPresent()) {
            return unhealthy(
                    Reason.BackupOverdue,
                    "A backup was due at " + overdue.get().time()
                            + ". kubectl get hpgb -o wide says what holds it up.");
        }
        Backup backup = window.get().last();
        return backup.damagedPages()
                ? unhealthy(
                        Reason.DamagedPages,
                        "Backup " + backup.label()
                                + " holds pages with a wrong checksum, so the primary's data is damaged. Run pg_amcheck, and keep the older backups.")
                : new StatusCondition(
                        StatusCondition.BACKUP_HEALTHY,
                        StatusCondition.Truth.True,
                        Reason.Healthy,
                        "WAL is being archived, and no backup is overdue.");
    }

    static Optional<StatusCondition> behind(ArchiverStatus archiver, Instant now) {
        return archiver.waitingSince()
                .filter(since -> now.isAfter(since.plus(MOST_WAIT)))
                .map(
                        any -> unhealthy(
                                Reason.ArchivingBehind,
                                archiver.current()
                                        ? "A WAL file has waited more than five minutes to be archived. See the primary's log."
                                        : KEPT
                                                + "The primary's pod cannot reach the repository; the condition Ready says why."));
    }

    private static StatusCondition unhealthy(Reason reason, String message) {
        return new StatusCondition(StatusCondition.BACKUP_HEALTHY, StatusCondition.Truth.False, reason, message);
    }
}
