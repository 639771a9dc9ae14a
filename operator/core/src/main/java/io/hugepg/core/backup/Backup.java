package io.hugepg.core.backup;

import java.time.Instant;

/**
 * A backup in the repository.
 *
 * @param request the UID of the PostgresBackup that asked for it; empty if none did
 * @param damagedPages whether pgBackRest found pages with a wrong checksum
 */
public record Backup(
        String label,
        boolean full,
        Instant start,
        Instant stop,
        long storedBytes,
        String request,
        boolean damagedPages) {}
