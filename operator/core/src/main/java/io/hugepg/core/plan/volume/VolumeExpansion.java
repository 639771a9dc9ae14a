package io.hugepg.core.plan.volume;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.Optional;

/** Grows the claims. */
public final class VolumeExpansion {
    private VolumeExpansion() {}

    /** Returns empty once every volume has reached the size. */
    public static Optional<Progress> grow(PlanBuilder draft, Bytes size) {
        Optional<Progress> progress = Optional.empty();
        for (String name : draft.members()) {
            Optional<Instance.Claim> claim =
                    draft.seen.instance(name).claim().filter(found -> found.bound() && !VolumeLoss.doomed(draft, name));
            if (claim.filter(found -> size.exceeds(found.requested().size())).isPresent()) {
                draft.then(new Step.GrowClaim(name, size));
            }
            if (progress.isEmpty()
                    && claim.filter(found -> found.capacity().value() > 0 && size.exceeds(found.capacity()))
                            .isPresent()) {
                progress = Optional.of(new Progress.Blocked(
                        Reason.Resizing,
                        "The volume of " + name + " is growing to " + size + ". If that lasts, kubectl describe pvc "
                                + name + " says why."));
            }
        }
        return progress;
    }
}
