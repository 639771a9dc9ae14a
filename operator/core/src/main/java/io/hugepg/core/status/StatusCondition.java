package io.hugepg.core.status;

import java.util.List;

/** One status condition, without its time. */
public record StatusCondition(String type, Truth truth, Reason reason, String message) {
    public static final String READY = "Ready";
    public static final String RECONCILING = "Reconciling";
    public static final String STALLED = "Stalled";
    public static final String SCHEDULABLE = "Schedulable";
    public static final String HUGE_PAGES_ACTIVE = "HugePagesActive";
    public static final String PREEMPTION_EXPOSED = "PreemptionExposed";
    public static final String BACKUP_HEALTHY = "BackupHealthy";
    public static final String RESTORE_PROVEN = "RestoreProven";
    public static final String FOLLOWING = "Following";
    public static final String IMPORTED = "Imported";
    public static final String REDUNDANT = "Redundant";
    public static final String SLOTS_HEALTHY = "SlotsHealthy";

    /** Ready, Reconciling and Stalled. Ready's message is {@code settled} or the progress's own, and then the notes. */
    public static List<StatusCondition> of(Progress progress, String settled, String notes) {
        Reason reason = progress instanceof Progress.Unsettled unsettled ? unsettled.reason() : Reason.Ready;
        String message = progress instanceof Progress.Unsettled unsettled ? unsettled.message() : settled;
        boolean moving = progress instanceof Progress.Working || progress instanceof Progress.Blocked;
        boolean stalled = progress instanceof Progress.Stalled;
        return List.of(
                new StatusCondition(READY, Truth.of(progress instanceof Progress.Settled), reason, message + notes),
                new StatusCondition(
                        RECONCILING, Truth.of(moving), moving ? reason : Reason.Idle, moving ? message : ""),
                new StatusCondition(
                        STALLED, Truth.of(stalled), stalled ? reason : Reason.NotStalled, stalled ? message : ""));
    }

    /** Spelt as in the Kubernetes API. */
    public enum Truth {
        True,
        False,
        Unknown;

        public static Truth of(boolean value) {
            return value ? True : False;
        }
    }
}
