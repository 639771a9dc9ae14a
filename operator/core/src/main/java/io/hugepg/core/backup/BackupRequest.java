package io.hugepg.core.backup;

import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A PostgresBackup.
 *
 * @param scheduled whether the operator made it, and so may delete it
 */
public record BackupRequest(String name, String uid, boolean full, boolean scheduled, Instant created, State state) {

    /** Spelt as in the status. */
    public enum Phase {
        Pending,
        Running,
        Completed,
        Failed,
        Expired
    }

    /** The request's status. */
    public record State(
            Phase phase, Reason reason, String message, Optional<Instant> finished, Optional<Stored> stored) {
        public static State pending(Reason reason, String message) {
            return new State(Phase.Pending, reason, message, Optional.empty(), Optional.empty());
        }

        public boolean open() {
            return phase == Phase.Pending || phase == Phase.Running;
        }

        public List<StatusCondition> findings() {
            boolean failed = phase == Phase.Failed;
            return List.of(
                    new StatusCondition(
                            StatusCondition.READY, StatusCondition.Truth.of(!open() && !failed), reason, message),
                    new StatusCondition(
                            StatusCondition.RECONCILING,
                            StatusCondition.Truth.of(open()),
                            open() ? reason : Reason.Idle,
                            open() ? message : ""),
                    new StatusCondition(
                            StatusCondition.STALLED,
                            StatusCondition.Truth.of(failed),
                            failed ? reason : Reason.NotStalled,
                            failed ? message : ""));
        }
    }

    /** Where a completed backup is in the repository. */
    public record Stored(String stanza, String label, long bytes) {}

    BackupRequest with(State next) {
        return new BackupRequest(name, uid, full, scheduled, created, next);
    }
}
