package io.hugepg.core.health;

import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.util.Optional;

/** Decides which changes of a cluster's conditions become Events. */
public final class ConditionEvents {
    private ConditionEvents() {}

    public static Optional<Step.RecordEvent> of(StatusCondition now, Optional<StatusCondition> before) {
        if (before.equals(Optional.of(now))) {
            return Optional.empty();
        }
        if (is(now, StatusCondition.SCHEDULABLE, Truth.False)) {
            boolean growing = now.reason() == Reason.PoolGrowing;
            return Optional.of(
                    new Step.RecordEvent(!growing, growing ? Reason.PoolGrowing : Reason.Unschedulable, now.message()));
        }
        boolean turned = before.filter(old -> old.truth() == now.truth() && old.reason() == now.reason())
                .isEmpty();
        if (now.type().equals(StatusCondition.RESTORE_PROVEN)) {
            // Each drill's time is in the message.
            return Optional.of(new Step.RecordEvent(now.reason() != Reason.DrillPassed, now.reason(), now.message()))
                    .filter(any -> now.reason() == Reason.DrillPassed
                            || now.reason() == Reason.DrillFailed
                            || (now.reason() != Reason.NoDrillYet && turned));
        }
        boolean failedBackup =
                is(now, StatusCondition.BACKUP_HEALTHY, Truth.False) && now.reason() != Reason.NoBackupYet;
        boolean failingSlot =
                is(now, StatusCondition.SLOTS_HEALTHY, Truth.False) && now.reason() != Reason.SlotNotCopied;
        boolean warning = is(now, StatusCondition.STALLED, Truth.True)
                || (turned && (failedBackup || failingSlot || now.reason() == Reason.FellBack));
        return warning || (turned && is(now, StatusCondition.READY, Truth.True))
                ? Optional.of(new Step.RecordEvent(warning, now.reason(), now.message()))
                : Optional.empty();
    }

    private static boolean is(StatusCondition finding, String type, Truth truth) {
        return finding.type().equals(type) && finding.truth() == truth;
    }
}
