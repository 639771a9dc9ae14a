package io.hugepg.core.backup;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Computes the retention to give pgBackRest with each backup. pgBackRest counts all full backups, but only scheduled
 * ones should count.
 */
final class RetentionCount {
    private RetentionCount() {}

    /**
     * The number of days, or else the number of full backups that keeps enough scheduled ones once {@code next} is
     * taken.
     */
    static int keep(BackupPolicy policy, List<Backup> backups, List<BackupRequest> requests, BackupRequest next) {
        int wanted = policy.retention().amount();
        if (policy.retention().inDays() || policy.full().equals(Schedule.NEVER)) {
            return wanted;
        }
        Set<String> onDemand = requests.stream()
                .filter(request -> !request.scheduled())
                .map(BackupRequest::uid)
                .collect(Collectors.toSet());
        int kept = next.full() ? 1 : 0;
        int scheduled = next.full() && next.scheduled() ? 1 : 0;
        for (int i = backups.size() - 1; i >= 0 && scheduled < wanted; i--) {
            Backup backup = backups.get(i);
            if (backup.full()) {
                kept++;
                scheduled += backup.onDemand() || onDemand.contains(backup.request()) ? 0 : 1;
            }
        }
        return Math.max(wanted, kept);
    }
}
