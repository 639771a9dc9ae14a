package io.hugepg.core.plan.volume;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.plan.step.PlanBuilder;
import java.util.Optional;

/** Tells which volumes are lost, and whether the data is safe without them. */
public final class VolumeLoss {
    private VolumeLoss() {}

    /** Whether the instance's volume is gone or being deleted. */
    public static boolean doomed(PlanBuilder draft, String name) {
        return draft.discards(name) || cause(draft, name).isPresent();
    }

    /** Whether another instance is a healthy primary, and so has newer data. */
    public static boolean anotherLeads(PlanBuilder draft, String name) {
        return draft.seen
                .primary()
                .filter(primary ->
                        !primary.equals(name) && draft.members().contains(primary) && draft.seen.healthy(primary))
                .isPresent();
    }

    /** Like {@link #anotherLeads}, but the primary's own volume must not be gone or being deleted. */
    public static boolean anotherLeadsForGood(PlanBuilder draft, String name) {
        return anotherLeads(draft, name) && !doomed(draft, draft.seen.primary().orElseThrow());
    }

    /** How the instance lost its volume, or empty if it has not. */
    public static Optional<String> cause(PlanBuilder draft, String name) {
        Instance instance = draft.seen.instance(name);
        // A WAL claim that outlives its data claim ties the new one to its node, unless it is on its way out too.
        return instance.claim()
                .flatMap(data -> instance.claims()
                        .filter(claim -> claim.bound() && (data.bound() || !claim.deleting()))
                        .flatMap(claim -> cause(draft, name, claim).stream())
                        .findFirst());
    }

    private static Optional<String> cause(PlanBuilder draft, String name, Instance.Claim claim) {
        if (claim.deleting() || claim.volume() == Instance.Volume.DELETED) {
            return Optional.of("its volume or claim was deleted");
        }
        // A zone may get a node again, but a local volume's node does not come back.
        boolean nodeGone = draft.seen.instance(name).running().isEmpty()
                && !claim.reach().admitsNewNodes()
                && draft.seen.site().nodes().stream().noneMatch(claim.reach()::matches);
        return nodeGone ? Optional.of("the Node that held its volume was deleted") : Optional.empty();
    }
}
