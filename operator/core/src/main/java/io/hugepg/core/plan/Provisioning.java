package io.hugepg.core.plan;

import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Member;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.cluster.Shape;
import io.hugepg.core.cluster.Spec;

/** Looks after the instances that have never served, which can be changed without a care. */
final class Provisioning {
    private Provisioning() {}

    /** Whether it has no pod that might be serving, and no earlier shape worth keeping. */
    static boolean unborn(Draft draft, String name) {
        Member member = draft.ledger().members().get(name);
        return member == null
                || (member.proven() == null
                        && draft.seen.instance(name).placed().stream()
                                .allMatch(pod ->
                                        pod.server() instanceof Server.Failing || Restores.superseded(draft, pod)));
    }

    /** Whether there is no data yet, and no pod that might be making some. */
    static boolean blank(Draft draft) {
        return draft.ledger().identity().mayInitialize()
                && draft.members().stream().allMatch(name -> unborn(draft, name));
    }

    /** Gives it a shape, and clears away a claim that was made for other storage and never got a volume. */
    static void shape(Draft draft, String name, Shape shape, Spec.Storage storage) {
        Member member = draft.ledger().members().getOrDefault(name, Member.of(shape));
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
