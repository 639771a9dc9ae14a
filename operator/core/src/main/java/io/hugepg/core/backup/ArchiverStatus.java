package io.hugepg.core.backup;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the primary reports about its archiving and its backups.
 *
 * @param current whether it has loaded the archive's present settings
 * @param restorable the latest time that can be restored to: a later commit has been archived
 * @param waitingSince when the oldest WAL file that is still to be archived was finished
 * @param refusal why the last WAL file was not archived
 * @param survey the repository's contents, if read with these settings since the server became the primary
 * @param attempt the last backup that it began since then
 */
public record ArchiverStatus(
        boolean current,
        Optional<Instant> restorable,
        Optional<Instant> waitingSince,
        Optional<PgBackRestError> refusal,
        Optional<Survey> survey,
        Optional<Attempt> attempt) {

    /** The stanza's backups, oldest first. The list is empty if the repository could not be read. */
    public record Survey(Instant time, List<Backup> backups, Optional<PgBackRestError> trouble, List<OldStanza> old) {
        /** Whether WAL is missing after the last backup. */
        public boolean gap() {
            return !backups.isEmpty() && !backups.get(backups.size() - 1).whole();
        }
    }

    /**
     * One run of {@code pgbackrest backup}.
     *
     * @param time its last sign of life
     */
    public record Attempt(String request, Instant time, boolean ended, Optional<PgBackRestError> trouble) {}
}
