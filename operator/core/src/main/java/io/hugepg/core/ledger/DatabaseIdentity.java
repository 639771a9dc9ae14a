package io.hugepg.core.ledger;

import io.hugepg.core.backup.WalArchive;
import org.jspecify.annotations.Nullable;

/**
 * Which database the volumes hold. Once known, its system identifier and major version change only when an operation
 * replaces the data, and then the stanza changes with them.
 *
 * @param systemId Postgres's system identifier; null until there is data
 * @param major the PostgreSQL major version; 0 while it is unknown
 * @param stanza where its WAL goes; null without backups
 */
public record DatabaseIdentity(
        @Nullable String systemId, int major, @Nullable Stanza stanza) {
    public static final DatabaseIdentity UNKNOWN = new DatabaseIdentity(null, 0, null);

    /** A pgBackRest stanza, and the {@code location} of the repository that holds it. */
    public record Stanza(String name, String location) {}

    public DatabaseIdentity learnSystemId(String seen) {
        return systemId == null ? new DatabaseIdentity(seen, major, stanza) : this;
    }

    /** Until there is data, the major version follows the image. */
    public DatabaseIdentity learnMajor(int seen) {
        return systemId == null || major == 0 ? new DatabaseIdentity(systemId, seen, stanza) : this;
    }

    /** The stanza also changes when backups are turned on or off, or move to another repository. */
    public DatabaseIdentity archivingTo(@Nullable WalArchive archive) {
        return new DatabaseIdentity(
                systemId,
                major,
                archive == null
                        ? null
                        : new Stanza(
                                archive.stanza(), archive.policy().repository().location()));
    }

    /** A server that runs on the data corrects a major version that was only taken from the image. */
    public DatabaseIdentity openedBy(int runningMajor) {
        return new DatabaseIdentity(systemId, runningMajor, stanza);
    }
}
