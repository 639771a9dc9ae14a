package io.hugepg.core.status;

/** One status condition, without its time. */
public record StatusCondition(String type, Truth truth, Reason reason, String message) {
    public static final String READY = "Ready";
    public static final String RECONCILING = "Reconciling";
    public static final String STALLED = "Stalled";
    public static final String SCHEDULABLE = "Schedulable";
    public static final String HUGE_PAGES_ACTIVE = "HugePagesActive";
    public static final String PREEMPTION_EXPOSED = "PreemptionExposed";
    public static final String BACKUP_HEALTHY = "BackupHealthy";
    public static final String REDUNDANT = "Redundant";
    public static final String SLOTS_HEALTHY = "SlotsHealthy";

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
