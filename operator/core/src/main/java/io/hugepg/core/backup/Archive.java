package io.hugepg.core.backup;

import io.hugepg.core.settings.Digest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * A policy in force, and the stanza that it writes to. A stanza belongs to one unbroken run of one database's WAL, so no
 * cluster can write into another's, and a time with no archiving never leaves a hole in one.
 */
public record Archive(Policy policy, String stanza) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.BASIC_ISO_DATE;

    /** Keeps the earlier stanza for as long as the files stay where they were. */
    public static Archive following(@Nullable Archive earlier, Policy policy, String cluster, String uid, Instant now) {
        if (earlier != null
                && earlier.policy
                        .repository()
                        .location()
                        .equals(policy.repository().location())) {
            return new Archive(policy, earlier.stanza);
        }
        return new Archive(
                policy,
                cluster + "-" + DAY.format(LocalDate.ofInstant(now, ZoneOffset.UTC)) + "-" + Digest.of(uid + now));
    }
}
