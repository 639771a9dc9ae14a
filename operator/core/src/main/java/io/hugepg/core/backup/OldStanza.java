package io.hugepg.core.backup;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Another stanza of the cluster's name, in its path.
 *
 * @param endedBefore whether its last write came before the present stanza was created
 * @param sameDatabase whether it has the present stanza's system identifier
 * @param writer the UID of the cluster that took its last backup; may be empty
 */
public record OldStanza(
        String name, long storedBytes, Instant lastWrite, boolean endedBefore, boolean sameDatabase, String writer) {
    /** Whether it is this cluster's past. One that was written to beside the present stanza is a copy's, which may live on. */
    public boolean precedes(String uid, BackupPolicy policy) {
        return (writer.equals(uid) || (sameDatabase && !policy.startEmpty()))
                && name.matches("[-a-z0-9]+")
                && endedBefore;
    }

    /** Whether the present stanza alone holds all that the retention asks for. */
    public static boolean superfluous(BackupPolicy policy, List<Backup> present, Instant now) {
        List<Backup> full = present.stream()
                .filter(backup -> backup.full() && backup.whole())
                .toList();
        int amount = policy.retention().amount();
        return policy.retention().inDays()
                ? full.stream()
                        .anyMatch(backup ->
                                backup.stop().plus(Duration.ofDays(amount)).isBefore(now))
                : full.stream()
                                .filter(backup ->
                                        !backup.onDemand() || policy.full().equals(Schedule.NEVER))
                                .count()
                        >= amount;
    }
}
