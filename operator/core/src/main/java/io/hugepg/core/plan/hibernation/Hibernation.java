package io.hugepg.core.plan.hibernation;

import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.Demand;
import io.hugepg.core.plan.failover.LeaderElection;
import io.hugepg.core.plan.goal.SizingResults;
import io.hugepg.core.plan.goal.TargetResolution;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Stops and starts all instances. The primary stops last and starts first, so that a stale replica never leads. */
public final class Hibernation {
    private static final Duration TO_LEAD = Duration.ofMinutes(1);

    private Hibernation() {}

    public static Progress sleep(PlanBuilder draft) {
        SizingResults.dropJobsExcept(draft, Set.of());
        String primary = draft.ledger().identity().primary();
        Predicate<String> hasPod = name -> draft.seen.instance(name).pod().isPresent();
        boolean replicasGone = draft.members().stream()
                .filter(name -> !name.equals(primary))
                .allMatch(name -> draft.member(name).stopped() && !hasPod.test(name));
        draft.members().stream()
                .filter(name -> replicasGone || !name.equals(primary))
                .forEach(name -> draft.amend(name, member -> member.withStopped(true)));
        return replicasGone
                        && draft.members().stream().noneMatch(hasPod)
                        && draft.seen.pooler().pods().isEmpty()
                ? new Progress.Paused(Reason.Hibernated, "spec.hibernate is set: no pod runs, and the data is kept.")
                : new Progress.Working(Reason.Hibernating, "Stopping the replicas, then the primary.");
    }

    public static void wake(PlanBuilder draft, TargetResolution resolution) {
        if (resolution.target().isEmpty()) {
            askForPages(draft);
        }
        // Once one instance of a database has started, none is held back.
        boolean asleep =
                draft.members().stream().allMatch(name -> draft.member(name).stopped());
        if (!draft.allows(StandingRule.WAKING) || (draft.awaitsPool && asleep)) {
            return;
        }
        boolean sizing = resolution instanceof TargetResolution.Pending pending
                && pending.progress() instanceof Progress.Unsettled waiting
                && waiting.reason() == Reason.Sizing;
        if (sizing && asleep) {
            // Waiting for the sizing lets them start in their new shape, which saves a restart.
            return;
        }
        Optional<String> first = Optional.ofNullable(draft.ledger().identity().primary())
                .filter(name -> draft.members().contains(name)
                        && draft.seen.instance(name).claim().isPresent()
                        && !VolumeLoss.doomed(draft, name)
                        && !LeaderElection.inDoubt(draft)
                        && !passedOver(draft, name));
        draft.members().stream()
                .filter(name -> first.isEmpty()
                        || first.get().equals(name)
                        || draft.seen.primary().isPresent())
                .filter(name -> !draft.awaitsPool || draft.member(name).proven() != null)
                .forEach(name -> draft.amend(name, member -> member.withStopped(false)));
    }

    /** A replica may have taken over unseen while the instances stopped. Patroni then waits for that one, so all must start. */
    private static boolean passedOver(PlanBuilder draft, String name) {
        return draft.members().stream().anyMatch(other -> draft.member(other).stopped())
                && draft.seen.leader().isEmpty()
                && draft.seen.instance(name).running().isPresent()
                && draft.hasLasted("waking " + name, TO_LEAD);
    }

    /** With no usable spec, an instance that has no node still needs its pages where its volume is. */
    private static void askForPages(PlanBuilder draft) {
        for (String name : draft.members()) {
            Instance instance = draft.seen.instance(name);
            instance.claim()
                    .filter(claim -> claim.bound() && instance.placed().isEmpty())
                    .ifPresent(claim -> draft.place(List.of(new Demand(
                            Instance.podOf(name),
                            InstanceLabels.ofInstance(draft.seen.name(), name),
                            draft.member(name).shape().footprint(),
                            Constraints.TOLERANT,
                            claim.reach(),
                            Optional.empty()))));
        }
    }
}
