package io.hugepg.core.status;

/** The Event reasons that are not also condition reasons. docs/troubleshooting.md explains each. */
public enum Occurrence implements EventReason {
    Switchover,
    SwitchoverFailed,
    SwitchoverRefused,
    Restart,
    RestartFailed,
    PauseGivenUp,
    PoolerNotPaused,
    SessionsEnded,
    RebuildRefused,
    ReplacingPod,
    PrimaryChanged,
    Restored,
    Warmed,
    PartlyWarmed,
    WarmingFailed,
    LedgerRebuilt,
    SecretReplaced,
    UnknownAnnotation,
    OutOfMemory,
    WalExceedsVolume,
    SlotVanished,
    VolumeGrowing,
    VolumeCannotGrow,
    VolumeNearCeiling,
    SidecarLeftBehind,
    QueryFailed,
    PoolResized
}
