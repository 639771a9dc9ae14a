package io.hugepg.core.drill;

import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.OldStanza;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.util.Optional;

/** Decides when an old stanza goes: once the present one meets the retention, and has been proved to restore. */
public final class StanzaExpiry {
    private StanzaExpiry() {}

    /** Nothing goes during an operation, as the way back from an upgrade may be an old stanza. */
    public static Optional<OldStanza> due(Snapshot seen, BackupPlan backups, DrillHistory drills, Instant now) {
        return seen.ledger()
                .filter(ledger -> seen.mode() == RunMode.RUNNING
                        && ledger.operations().current().isEmpty())
                .flatMap(Ledger::archive)
                .flatMap(archive -> due(seen.uid(), archive, backups, drills, now));
    }

    static Optional<OldStanza> due(
            String uid, WalArchive archive, BackupPlan backups, DrillHistory drills, Instant now) {
        return backups.window()
                .filter(window -> !backups.busy()
                        && backups.health().truth() == StatusCondition.Truth.True
                        && drills.of(archive.stanza())
                                .filter(DrillResult::passed)
                                .isPresent()
                        && OldStanza.superfluous(archive.policy(), window.backups(), now))
                .flatMap(window -> window.old().stream()
                        .filter(old -> old.precedes(uid, archive.policy()))
                        .findFirst());
    }
}
