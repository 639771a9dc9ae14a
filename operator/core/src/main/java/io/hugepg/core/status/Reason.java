package io.hugepg.core.status;

import java.util.Arrays;
import java.util.Optional;

/** Every reason that a condition can have, spelt as in the status. docs/troubleshooting.md explains each. */
public enum Reason implements EventReason {
    // Of Ready, Reconciling and Stalled, on a PostgresCluster.
    Ready,
    Idle,
    NotStalled,
    Sizing,
    InvalidSpec,
    Unschedulable,
    Starting,
    Configuring,
    RollingOut,
    SwitchingOver,
    TransactionsOpen,
    PoolerStarting,
    PoolerFailing,
    ScalingDown,
    Rebuilding,
    Hibernating,
    RolloutBlocked,
    RebuildBlocked,
    RolloutHalted,
    CollationChanged,
    CatchingUp,
    WalLost,
    Forked,
    InstanceDamaged,
    VolumeFull,
    TokensRevoked,
    LockNotRenewed,
    Resizing,
    PagesUnavailable,
    ImageUnavailable,
    InstanceFailing,
    Busy,
    Unreachable,
    LeaderUnknown,
    NoPrimary,
    WrongPageSize,
    ReferenceUnusable,
    AccessRefused,
    RestoreFailed,
    RestoreRefused,
    NameClash,
    RequestRefused,
    VolumesLost,
    Adopting,
    Suspended,
    Hibernated,
    LedgerTooNew,
    LedgerDamaged,
    OperatorError,
    SqlFailed,

    // Of Schedulable.
    Fits,
    NotSized,
    InsufficientHugePages,
    InsufficientResources,
    NoEligibleNode,
    LimitRangeViolated,
    QuotaExceeded,
    OutsideKernelPolicy,
    SchedulerRefused,

    // Of HugePagesActive and PreemptionExposed.
    Verified,
    NotRunning,
    BasePages,
    Disabled,
    FellBack,
    NotExposed,
    Exposed,
    KernelUnknown,

    // Of Redundant and SlotsHealthy.
    Replicated,
    SameZone,
    SingleInstance,
    Asynchronous,
    NoSynchronousReplica,
    Healthy,
    NoSlots,
    SlotLost,
    SlotLagging,
    SlotNotCopied,

    // Of BackupHealthy, and of a PostgresBackup.
    NotConfigured,
    NoBackupYet,
    BackupFailed,
    BackupOverdue,
    ArchivingBehind,
    ArchiveGap,
    DamagedPages,
    CredentialsRejected,
    CertificateUntrusted,
    BucketNotFound,
    RepositoryUnreachable,
    NoSpace,
    WrongPassphrase,
    BackupDamaged,
    RepositoryError,
    ClusterNotFound,
    Queued,
    Running,
    Completed,
    Expired,

    // Of a HugePageNode.
    Probed,
    Probing,
    NodeNotReady,
    NotLinux,
    ProbesDisabled,
    NotSelected,
    OK,
    PagesGone,
    PagesHeld,
    PagesNotAdvertised,
    PageDrift,
    KernelDrift,
    BadStatedPreemption,
    ProbeFailed,

    // Of a HugePagePool.
    PoolGrowing,
    PoolShrinking,
    AgentDisabled,
    AgentFailed,
    NodeUnsupported,
    MemoryInUse,
    PodMisplaced,
    PartialGrant,
    PoolHalted,

    // Of a HugePageBenchmark.
    Finished,
    Measured,
    ThresholdMet,
    PoolFailed,
    NothingMeasured,
    NothingToCompare,
    KernelBelowThreshold,
    BasePagesBelowThreshold,
    TooNoisy;

    /** Empty if this operator does not know the reason, which another version may have stored. */
    public static Optional<Reason> parse(String name) {
        return Arrays.stream(values())
                .filter(reason -> reason.name().equals(name))
                .findFirst();
    }
}
