package io.hugepg.core.plan.scaling;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.restore.PendingRestore;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ClusterSpec;

/** Handles instances that have never served, which are safe to change at any time. */
public final class NewInstances {
    private NewInstances() {}

    /** Whether it has never been healthy, and has no pod that might be serving. */
    public static boolean neverServed(PlanBuilder draft, String name) {
        InstanceRecord member = draft.ledger().members().get(name);
        return member == null
                || (member.proven() == null
                        && draft.seen.instance(name).placed().stream()
                                .allMatch(pod -> pod.server() instanceof ServerState.Failing
                                        || PendingRestore.superseded(draft, pod)));
    }

    /** Whether the cluster has no data yet, and no pod that might be creating it. */
    public static boolean blank(PlanBuilder draft) {
        return draft.ledger().identity().mayInitialize()
                && draft.members().stream().allMatch(name -> neverServed(draft, name));
    }

    /** Gives it a shape, and deletes its claim if that is unbound and asks for outdated storage. */
    public static void shape(PlanBuilder draft, String name, PodShape shape, ClusterSpec.Storage storage) {
        InstanceRecord member = draft.ledger()
                .members()
                .getOrDefault(name, InstanceRecord.of(shape).withStopped(draft.awaitsPool));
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
