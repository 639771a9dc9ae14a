package io.hugepg.core.backup;

import io.hugepg.core.text.Digest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/**
 * A backup policy in force, and the stanza that it writes to. A stanza holds one unbroken run of one database's WAL, so
 * no cluster can write into another's, and turning archiving off never leaves a gap in one.
 */
public record WalArchive(BackupPolicy policy, String stanza) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.BASIC_ISO_DATE;

    /** Starts a new stanza, for a new repository location. */
    public static WalArchive begin(BackupPolicy policy, String cluster, String uid, Instant now) {
        return new WalArchive(
                policy,
                cluster + "-" + DAY.format(LocalDate.ofInstant(now, ZoneOffset.UTC)) + "-" + Digest.of(uid + now));
    }
}
