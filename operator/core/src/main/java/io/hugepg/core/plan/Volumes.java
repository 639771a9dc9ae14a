package io.hugepg.core.plan;

import io.hugepg.core.cluster.Instance;
import io.hugepg.core.memory.Bytes;
import java.util.Optional;

/** Grows the claims. */
final class Volumes {
    private Volumes() {}

    /** Empty when every volume has the size. */
    static Optional<Progress> grow(Draft draft, Bytes size) {
        Optional<Progress> progress = Optional.empty();
        for (String name : draft.members()) {
            Optional<Instance.Claim> claim =
                    draft.seen.instance(name).claim().filter(found -> found.bound() && !Rebuilds.doomed(draft, name));
            if (claim.filter(found -> size.exceeds(found.requested().size())).isPresent()) {
                draft.then(new Step.GrowClaim(name, size));
            }
            if (progress.isEmpty()
                    && claim.filter(found -> found.capacity().value() > 0 && size.exceeds(found.capacity()))
                            .isPresent()) {
                progress = Optional.of(new Progress.Blocked(
                        "Resizing",
                        "The volume of " + name + " is growing to " + size + ". If that lasts, kubectl describe pvc "
                                + name + " says why."));
            }
        }
        return progress;
    }
}
