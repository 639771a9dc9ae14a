package io.hugepg.core.backup;

import io.hugepg.core.text.Digest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/**
 * A policy in force, and the stanza that it writes to. A stanza belongs to one unbroken run of one database's WAL, so no
 * cluster can write into another's, and a time with no archiving never leaves a hole in one.
 */
public record WalArchive(BackupPolicy policy, String stanza) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.BASIC_ISO_DATE;

    /** A stanza for files that go to a new place. */
    public static WalArchive begin(BackupPolicy policy, String cluster, String uid, Instant now) {
        return new WalArchive(
                policy,
                cluster + "-" + DAY.format(LocalDate.ofInstant(now, ZoneOffset.UTC)) + "-" + Digest.of(uid + now));
    }
}
