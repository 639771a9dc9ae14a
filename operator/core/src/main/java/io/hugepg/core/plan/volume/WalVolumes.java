package io.hugepg.core.plan.volume;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ClusterSpec;
import java.util.Optional;

/** Decides which instances have a claim for their WAL. The pod itself moves the WAL there, before Postgres starts. */
public final class WalVolumes {
    private WalVolumes() {}

    /** A pod that is put back in an earlier shape keeps the volume, as the WAL may have moved already. */
    public static boolean mounted(InstanceRecord member, Instance instance) {
        return member.shape().extrasOrNone().walVolume()
                || VolumeKind.WAL.boundClaim(instance).isPresent();
    }

    /** A claim that held WAL is replaced by an empty one only when the data claim would be. */
    public static boolean needsClaim(InstanceRecord member, boolean mayCreateClaims) {
        PodShape proven = member.proven();
        return member.shape().extrasOrNone().walVolume()
                && (mayCreateClaims || (proven != null && !proven.extrasOrNone().walVolume()));
    }

    /** Deletes the claims that never got a volume and are not as the spec asks, as after a mistyped class. */
    public static void dropUnwanted(PlanBuilder draft, ClusterSpec spec) {
        Optional<ClusterSpec.Storage> wanted = VolumeExpansion.ofNewWal(draft.seen, spec);
        for (Instance instance : draft.seen.instances()) {
            instance.walClaim()
                    .filter(claim ->
                            !claim.bound() && !claim.deleting() && !wanted.equals(Optional.of(claim.requested())))
                    .ifPresent(any -> draft.then(new Step.DropUnboundWalClaim(instance.name())));
        }
    }
}
