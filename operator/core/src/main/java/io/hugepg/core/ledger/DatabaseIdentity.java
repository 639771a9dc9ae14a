package io.hugepg.core.ledger;

import io.hugepg.core.backup.WalArchive;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which database the volumes hold. Once known, its system identifier and major version change only when an operation
 * replaces the data, and then the stanza changes with them.
 *
 * @param systemId Postgres's system identifier; null until there is data
 * @param major the PostgreSQL major version; 0 while it is unknown
 * @param stanza where its WAL goes; null without backups
 * @param imported how its import ended; null if it had none, or that is under way
 * @param tookOver its last promotion, or the end of the backup that it was restored from, in seconds since 1970; null
 *     if it has had neither
 */
public record DatabaseIdentity(
        @Nullable String systemId,
        int major,
        @Nullable Stanza stanza,
        @Nullable ImportOutcome imported,
        @Nullable Long tookOver) {
    public static final DatabaseIdentity UNKNOWN = new DatabaseIdentity(null, 0, null, null, null);

    /** A pgBackRest stanza, and the {@code location} of the repository that holds it. */
    public record Stanza(String name, String location) {}

    /** Whether an import cut over or was abandoned, and what its user must know. */
    public record ImportOutcome(boolean cutOver, String notes) {}

    public DatabaseIdentity after(ImportOutcome outcome) {
        return new DatabaseIdentity(systemId, major, stanza, outcome, tookOver);
    }

    public DatabaseIdentity takingOverAt(Instant time) {
        return new DatabaseIdentity(systemId, major, stanza, imported, time.getEpochSecond());
    }

    /** For the data that a major upgrade or its rollback puts in place. */
    public DatabaseIdentity replacedBy(String nextSystemId, int nextMajor, @Nullable WalArchive archive) {
        return new DatabaseIdentity(nextSystemId, nextMajor, null, imported, tookOver).archivingTo(archive);
    }

    public DatabaseIdentity learnSystemId(String seen) {
        return systemId == null ? new DatabaseIdentity(seen, major, stanza, imported, tookOver) : this;
    }

    /** Until there is data, the major version follows the image. */
    public DatabaseIdentity learnMajor(int seen) {
        return systemId == null || major == 0 ? new DatabaseIdentity(systemId, seen, stanza, imported, tookOver) : this;
    }

    /** The stanza also changes when backups are turned on or off, or move to another repository. */
    public DatabaseIdentity archivingTo(@Nullable WalArchive archive) {
        return new DatabaseIdentity(
                systemId,
                major,
                archive == null
                        ? null
                        : new Stanza(
                                archive.stanza(), archive.policy().repository().location()),
                imported,
                tookOver);
    }

    /** A server that runs on the data corrects a major version that was only taken from the image. */
    public DatabaseIdentity openedBy(int runningMajor) {
        return new DatabaseIdentity(systemId, runningMajor, stanza, imported, tookOver);
    }
}
