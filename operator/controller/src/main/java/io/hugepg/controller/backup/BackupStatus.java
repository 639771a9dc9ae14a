package io.hugepg.controller.backup;

import io.hugepg.api.PostgresClusterStatus;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.drill.DrillHistory;
import io.hugepg.core.drill.DrillResult;
import io.hugepg.core.status.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Writes {@code status.backup}, and reads back what only that remembers. */
public final class BackupStatus {
    private BackupStatus() {}

    /** Keeps the last known values while the repository cannot be read. */
    public static PostgresClusterStatus.Backup render(
            String uid, WalArchive archive, BackupPlan plan, DrillHistory drills, PostgresClusterStatus before) {
        Optional<PostgresClusterStatus.Backup> old = Optional.ofNullable(before.backup());
        Optional<PostgresClusterStatus.Backup> kept =
                old.filter(known -> plan.window().isEmpty()
                        && known.stanza().equals(archive.stanza())
                        && plan.health().reason() != Reason.NoBackupYet);
        Optional<BackupPlan.Window> window = plan.window();
        return new PostgresClusterStatus.Backup(
                archive.policy().repository().path(),
                archive.stanza(),
                window.map(known -> known.last().label())
                        .or(() -> kept.map(PostgresClusterStatus.Backup::lastBackup))
                        .orElse(null),
                window.map(known -> known.last().stop().toString())
                        .or(() -> kept.map(PostgresClusterStatus.Backup::lastBackupTime))
                        .orElse(null),
                window.flatMap(BackupPlan.Window::from)
                        .map(Instant::toString)
                        .or(() -> kept.map(PostgresClusterStatus.Backup::recoverableFrom))
                        .orElse(null),
                window.flatMap(known -> known.toOr(old.map(PostgresClusterStatus.Backup::recoverableTo)
                                .map(Instant::parse)))
                        .map(Instant::toString)
                        .or(() -> kept.map(PostgresClusterStatus.Backup::recoverableTo))
                        .orElse(null),
                drills.last().map(BackupStatus::drill).orElse(null),
                drills.postponed()
                        .map(postponed -> new PostgresClusterStatus.PostponedDrill(
                                postponed.time().toString(), postponed.cause()))
                        .orElse(null),
                drills.answered().isEmpty() ? null : drills.answered(),
                window.map(known -> oldStanzas(uid, archive, known))
                        .or(() -> kept.map(PostgresClusterStatus.Backup::oldStanzas))
                        .filter(listed -> !listed.isEmpty())
                        .orElse(null));
    }

    public static DrillHistory drills(PostgresClusterStatus status) {
        PostgresClusterStatus.Backup backup = status.backup();
        return backup == null
                ? DrillHistory.NONE
                : new DrillHistory(
                        Optional.ofNullable(backup.lastDrill()).map(BackupStatus::result),
                        Optional.ofNullable(backup.postponedDrill())
                                .map(postponed -> new DrillHistory.Postponement(
                                        Instant.parse(postponed.time()), postponed.cause())),
                        Objects.toString(backup.drillRequest(), ""));
    }

    static boolean hasBackup(PostgresClusterStatus status, String stanza) {
        return Optional.ofNullable(status.backup())
                .filter(backup -> backup.stanza().equals(stanza) && backup.lastBackup() != null)
                .isPresent();
    }

    private static List<PostgresClusterStatus.OldStanza> oldStanzas(
            String uid, WalArchive archive, BackupPlan.Window window) {
        return window.old().stream()
                .map(old -> new PostgresClusterStatus.OldStanza(
                        old.name(), old.storedBytes(), old.lastWrite().toString(), old.precedes(uid, archive.policy())))
                .toList();
    }

    private static PostgresClusterStatus.Drill drill(DrillResult result) {
        Optional<DrillResult.Restored> restored = result.restored();
        return new PostgresClusterStatus.Drill(
                result.time().toString(),
                result.passed(),
                restored.map(known -> known.to().toString()).orElse(null),
                restored.map(DrillResult.Restored::seconds).orElse(null),
                result.stanza(),
                restored.map(DrillResult.Restored::backup).orElse(null),
                result.passed() ? null : result.failure());
    }

    private static DrillResult result(PostgresClusterStatus.Drill drill) {
        return new DrillResult(
                Instant.parse(drill.time()),
                drill.stanza(),
                Optional.ofNullable(drill.restoredTo())
                        .map(to -> new DrillResult.Restored(
                                Objects.toString(drill.backup(), ""),
                                Instant.parse(to),
                                Objects.requireNonNullElse(drill.seconds(), 0L))),
                Objects.toString(drill.failure(), ""));
    }
}
