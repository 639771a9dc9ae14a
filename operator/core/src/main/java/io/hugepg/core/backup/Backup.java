package io.hugepg.core.backup;

import java.time.Instant;

/**
 * A backup in the repository.
 *
 * @param request the UID of the PostgresBackup that asked for it; empty if none did
 * @param damagedPages whether pgBackRest found pages with a wrong checksum
 * @param onDemand whether it is known to have been requested by a user, not by the schedule
 * @param whole whether the archive has all WAL since its start
 */
public record Backup(
        String label,
        boolean full,
        Instant start,
        Instant stop,
        long storedBytes,
        String request,
        boolean damagedPages,
        boolean onDemand,
        boolean whole) {}
