package io.hugepg.core.observed;

import io.hugepg.core.backup.RestoreSource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the keeper and the kubelet report about a pod.
 *
 * @param current whether it was made with this operator's probes and scripts
 * @param stuck why its replica waits for WAL that never comes, although a primary answers
 * @param outOfMemory when the kernel last killed one of its processes for want of memory
 * @param slotsNeedRestart whether its Postgres refuses WAL that a replication slot needs, until it restarts
 * @param slotError why replication slots do not follow; empty if nothing is known
 * @param restored which backup its init container restored; empty if none
 * @param filling the volumes that are over half full, as {@code data} and {@code wal}
 * @param failedQueries the monitoring queries that failed at the last scrape, each with its cause
 * @param ended whether the container of Postgres has stopped for good. A kubelet says so only once every container has.
 * @param warmth the percentage of the primary's hot blocks that are in this replica's buffers
 * @param transparentHugePages whether the memory that its backends allocate gets them
 * @param copying how far its copy from a repository or a standby's source has got; may be empty
 */
public record PodReport(
        boolean current,
        Optional<Stuck> stuck,
        Optional<Instant> outOfMemory,
        boolean slotsNeedRestart,
        String slotError,
        String restored,
        Map<String, Filling> filling,
        List<String> failedQueries,
        boolean ended,
        Optional<Integer> warmth,
        boolean transparentHugePages,
        Optional<ImportReport> importing,
        UpgradeReport upgrade,
        String copying,
        Optional<StandbyReport> standby) {
    public static final PodReport NOTHING = new PodReport(
            true,
            Optional.empty(),
            Optional.empty(),
            false,
            "",
            "",
            Map.of(),
            List.of(),
            false,
            Optional.empty(),
            false,
            Optional.empty(),
            UpgradeReport.NOTHING,
            "",
            Optional.empty());

    private static final Pattern BACKUP_END = Pattern.compile(", which ended at ([-0-9T:]{19}Z)");

    /** When the backup ended that {@link #restored} names. */
    public Optional<Instant> restoredAsOf() {
        return BACKUP_END
                .matcher(restored)
                .results()
                .findFirst()
                .flatMap(found -> RestoreSource.time(found.group(1), any -> {}));
    }

    public static String shortage(String instance, Instant time) {
        return instance + " ran out of memory at " + time
                + ", and the kernel killed a process. Raise spec.resources.limits.memory, or lower work_mem or the number of clients.";
    }

    /** A file system's size, and what it will hold within two minutes at its present rate, in bytes. */
    public record Filling(long size, long needed) {}

    /** Why a replica is stuck. The names match those that the keeper writes. */
    public enum Stuck {
        WAL_LOST("neither the primary nor the archive has the WAL that it needs"),
        STORE_AWAY("the primary no longer has the WAL that it needs, and the archive cannot be read"),
        FORKED("its history has forked from the primary's, and no rewind has mended that");

        private final String words;

        Stuck(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }
}
