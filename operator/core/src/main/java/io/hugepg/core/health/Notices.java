package io.hugepg.core.health;

import io.hugepg.core.health.Finding.Truth;
import io.hugepg.core.plan.Step;
import java.util.Optional;

/** Which changes of a cluster's conditions a person should hear of. */
public final class Notices {
    private Notices() {}

    public static Optional<Step.Announce> of(Finding now, Optional<Finding> before) {
        if (before.equals(Optional.of(now))) {
            return Optional.empty();
        }
        if (is(now, Finding.SCHEDULABLE, Truth.False)) {
            return Optional.of(new Step.Announce(true, "Unschedulable", now.message()));
        }
        boolean turned = before.filter(
                        old -> old.truth() == now.truth() && old.reason().equals(now.reason()))
                .isEmpty();
        boolean failedBackup =
                is(now, Finding.BACKUP_HEALTHY, Truth.False) && !now.reason().equals("NoBackupYet");
        boolean failingSlot =
                is(now, Finding.SLOTS_HEALTHY, Truth.False) && !now.reason().equals("SlotNotCopied");
        boolean warning = is(now, Finding.STALLED, Truth.True)
                || (turned && (failedBackup || failingSlot || now.reason().equals("FellBack")));
        return warning || (turned && is(now, Finding.READY, Truth.True))
                ? Optional.of(new Step.Announce(warning, now.reason(), now.message()))
                : Optional.empty();
    }

    private static boolean is(Finding finding, String type, Truth truth) {
        return finding.type().equals(type) && finding.truth() == truth;
    }
}
