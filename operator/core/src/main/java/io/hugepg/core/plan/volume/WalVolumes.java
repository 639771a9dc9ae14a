package io.hugepg.core.plan.volume;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ClusterSpec;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which instances have a claim for their WAL. The pod itself moves the WAL there, before Postgres starts. */
public final class WalVolumes {
    private static final String MOVED = "WAL volume in use by ";

    private WalVolumes() {}

    /**
     * Notes each instance whose WAL may have moved: a container has started with the volume, or the ledger that would know
     * was lost. A volume that never attached must not be in the pod that is put back.
     */
    public static void noteUse(PlanBuilder draft) {
        for (Instance instance : draft.seen.instances()) {
            boolean started = instance.placed()
                    .filter(pod -> pod.shape().extrasOrNone().walVolume()
                            && !pod.server().isAt(ServerState.Stage.NO_CONTAINER))
                    .isPresent();
            if (VolumeKind.WAL.boundClaim(instance).isPresent()
                    && (started || mayHaveMoved(draft.seen, instance.name()))) {
                draft.note(MOVED + instance.name(), 0);
            }
        }
    }

    /** A pod that is put back in an earlier shape keeps the volume if the WAL may be on it. */
    public static boolean mounted(Ledger ledger, String name) {
        return ledger.member(name).shape().extrasOrNone().walVolume()
                || ledger.changes().noted().containsKey(MOVED + name);
    }

    static boolean mayHaveMoved(Snapshot seen, String name) {
        return seen.ledger()
                .map(ledger -> ledger.changes().noted().containsKey(MOVED + name))
                .orElse(true);
    }

    /** Whether an instance still has its WAL on the data volume, although the spec gives it its own. */
    public static boolean moving(Ledger ledger, ClusterSpec spec) {
        return spec.volumes().wal() != null
                && ledger.members().values().stream()
                        .flatMap(member -> Stream.ofNullable(member.proven()))
                        .anyMatch(shape -> !shape.extrasOrNone().walVolume());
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
