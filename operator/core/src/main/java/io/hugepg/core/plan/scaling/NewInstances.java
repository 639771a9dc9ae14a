package io.hugepg.core.plan.scaling;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.restore.PendingRestore;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ClusterSpec;

/** Looks after the instances that have never served, which can be changed without a care. */
public final class NewInstances {
    private NewInstances() {}

    /** Whether it has no pod that might be serving, and no earlier shape worth keeping. */
    public static boolean unborn(PlanBuilder draft, String name) {
        InstanceRecord member = draft.ledger().members().get(name);
        return member == null
                || (member.proven() == null
                        && draft.seen.instance(name).placed().stream()
                                .allMatch(pod -> pod.server() instanceof ServerState.Failing
                                        || PendingRestore.superseded(draft, pod)));
    }

    /** Whether there is no data yet, and no pod that might be making some. */
    public static boolean blank(PlanBuilder draft) {
        return draft.ledger().identity().mayInitialize()
                && draft.members().stream().allMatch(name -> unborn(draft, name));
    }

    /** Gives it a shape, and clears away a claim that was made for other storage and never got a volume. */
    public static void shape(PlanBuilder draft, String name, PodShape shape, ClusterSpec.Storage storage) {
        InstanceRecord member = draft.ledger().members().getOrDefault(name, InstanceRecord.of(shape));
        draft.amend(ledger -> ledger.withMember(name, member.withShape(shape)));
        draft.seen
                .instance(name)
                .claim()
                .filter(claim -> claim.volume() == Instance.Volume.NONE
                        && !claim.deleting()
                        && !storage.equals(claim.requested()))
                .ifPresent(claim -> draft.then(new Step.DropClaim(name)));
    }
}
