package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives an instance a new volume, which Patroni fills from the primary. It begins when a volume is lost, when
 * {@link RebuildPolicy} finds one damaged, or on request.
 */
public final class RebuildOperation implements Operation {
    enum Phase {
        DeletingVolume,
        Copying
    }

    @Override
    public String kind() {
        return "Rebuild";
    }

    @Override
    public List<Enum<?>> phases() {
        return List.of(Phase.values());
    }

    @Override
    public Optional<StandingRule> rule() {
        return Optional.of(StandingRule.REBUILDING);
    }

    /** Suspends nothing, because a copy may take hours and the cluster must go on healing meanwhile. */
    @Override
    public Set<StandingRule> suspends(OperationState state) {
        return Set.of();
    }

    @Override
    public Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target) {
        for (String name : draft.members()) {
            if (!draft.discards(name) && VolumeLoss.anotherLeads(draft, name)) {
                VolumeLoss.cause(draft, name)
                        .ifPresentOrElse(
                                why -> start(draft, name, why),
                                () -> RebuildPolicy.due(draft, name, target).ifPresent(why -> {
                                    RebuildPolicy.count(draft, name);
                                    start(draft, name, why);
                                }));
            }
        }
        return nextToDelete(draft).isPresent() ? Optional.empty() : target.flatMap(known -> requested(draft, known));
    }

    /** The rebuild is cancelled if the instance has become the primary, or was scaled away. */
    @Override
    public Optional<OperationState> review(PlanBuilder draft, OperationState state) {
        String name = state.instance();
        // A rebuilt ledger may lack a member until it has accepted the spec again.
        if (draft.seen.isPrimary(name)
                || (draft.ledger().accepted() && !draft.members().contains(name))) {
            return Optional.empty();
        }
        return draft.discards(name)
                ? Optional.of(state)
                : Optional.of(state(Phase.Copying, name, Map.of())).filter(any -> !draft.seen.healthy(name));
    }

    @Override
    public Optional<Progress> advance(PlanBuilder draft, OperationState state, Optional<RolloutTarget> target) {
        return nextToDelete(draft).filter(state.instance()::equals).map(name -> discard(draft, name));
    }

    /** A rebuilt ledger assumes that every volume has served, which this one has not. */
    @Override
    public void resume(PlanBuilder draft, OperationState state) {
        if (draft.members().contains(state.instance())) {
            draft.amend(state.instance(), member -> member.withProven(null));
        }
    }

    @Override
    public String progress(Snapshot seen, OperationState state) {
        String name = state.instance();
        if (state.isIn(Phase.DeletingVolume)) {
            return "Deleting the volume of " + name + ".";
        }
        String copying = seen.instance(name).report().copying();
        if (!copying.isEmpty()) {
            return name + " is " + copying + ".";
        }
        int percent =
                seen.primaryRole().map(primary -> primary.copies().get(name)).orElse(0);
        if (percent <= 0 || percent >= 100) {
            return "Waiting for " + name + " to copy the primary's data, and to stream.";
        }
        long seconds = (seen.now().getEpochSecond() - state.since()) * (100 - percent) / percent;
        return name + " has copied " + percent + "% of the primary's data, with about "
                + Math.max(1, (seconds + 30) / 60) + " min left.";
    }

    /** For the members whose data is of another major version than the primary's. They start with its shape. */
    static void allBut(PlanBuilder draft, String primary) {
        for (String name : draft.members()) {
            if (!name.equals(primary)) {
                draft.amend(
                        name,
                        member ->
                                member.withShape(draft.member(primary).shape()).withProven(null));
                if (draft.seen.instance(name).claim().isPresent()) {
                    new RebuildOperation().start(draft, name, "its data is of another major version");
                }
            }
        }
    }

    private void start(PlanBuilder draft, String name, String why) {
        String claim = draft.seen.instance(name).claim().orElseThrow().uid();
        draft.enter(state(Phase.DeletingVolume, name, Map.of(OperationState.DISCARDED_CLAIM, claim)));
        draft.amend(name, member -> member.withProven(null));
        draft.warn(
                Reason.Rebuilding,
                "Rebuilding " + name + " from " + draft.seen.primary().orElseThrow() + ": " + why + ".");
    }

    /** An instance that is down goes first, because a serving one must wait until all the others are healthy. */
    private static Optional<String> nextToDelete(PlanBuilder draft) {
        return draft.members().stream()
                .filter(name -> draft.discards(name) && VolumeLoss.anotherLeads(draft, name))
                .min(DisruptionGate.order(draft.seen));
    }

    private static Progress discard(PlanBuilder draft, String name) {
        Instance instance = draft.seen.instance(name);
        PodShape shape = draft.member(name).shape();
        Supplier<Progress> delete = () -> {
            // The first pod to use the new claim fixes its node, so no pending pod may have an older shape.
            boolean staged = instance.template().equals(Optional.of(shape))
                    && instance.pod().stream()
                            .allMatch(
                                    pod -> pod.node().isPresent() || pod.shape().equals(shape));
            if (staged && instance.claims().anyMatch(claim -> !claim.deleting())) {
                draft.then(new Step.DropClaim(name));
            } else if (staged && instance.placed().isPresent()) {
                draft.then(new Step.ReplacePod(name, "it is being rebuilt"));
            } else if (staged && strandedOnSilentNode(draft, instance)) {
                draft.then(new Step.AbandonPod(name));
            }
            return new Progress.Working(
                    Reason.Rebuilding, "Deleting the volume of " + name + ", to copy it anew from the primary.");
        };
        return draft.seen.healthy(name) ? DisruptionGate.unlessUnsafe(draft, name, delete) : delete.get();
    }

    /**
     * Whether its pod is terminating on a NotReady node. No kubelet will confirm the deletion, and the pod holds the
     * claim.
     */
    private static boolean strandedOnSilentNode(PlanBuilder draft, Instance instance) {
        return instance.pod()
                .filter(Instance.Pod::deleting)
                .flatMap(Instance.Pod::node)
                .flatMap(draft.seen.site()::node)
                .filter(node -> !node.ready())
                .isPresent();
    }

    private Optional<Progress> requested(PlanBuilder draft, RolloutTarget target) {
        String request = draft.asked().rebuild();
        if (request.isEmpty()) {
            return Optional.empty();
        }
        String name = ActionAnnotations.instanceIn(request, draft.seen.name());
        Runnable handled = () -> draft.track(changes -> changes.withHandled(done -> done.withRebuild(request)));
        // A bare "1" could be meant as "yes", and a wrong guess deletes a volume.
        Optional<String> refusal = request.matches("(?s)\\d+\\s*(@.*)?")
                ? Optional.of("Give the instance's whole name, as in " + name + ".")
                : RebuildPolicy.refusal(draft, name, target.spec().storage().storageClass());
        if (refusal.isPresent()) {
            draft.warn(
                    Occurrence.RebuildRefused,
                    refusal.get() + " To ask again, give " + ActionAnnotations.REBUILD
                            + " a new value, as INSTANCE@TOKEN.");
            handled.run();
            return Optional.empty();
        }
        PodLayout anew = PodLayout.onNewVolume(draft, target.interim(), target.size(), name);
        if (anew.fit() instanceof Fit.Short lacking) {
            return Optional.of(new Progress.Blocked(
                    lacking.withinReach() ? Reason.PoolGrowing : Reason.RebuildBlocked,
                    name + " keeps its volume, as its new pod would not fit. "
                            + lacking.shortage().explain(Optional.empty())));
        }
        if (draft.seen.isPrimary(name)) {
            return Optional.of(SwitchoverOperation.demote(draft, "it is to be rebuilt"));
        }
        if (!VolumeLoss.anotherLeadsForGood(draft, name)) {
            return Optional.of(DisruptionGate.waitingFor("a healthy primary to rebuild " + name + " from"));
        }
        Supplier<Progress> begin = () -> {
            start(draft, name, "it was asked for");
            draft.amend(name, member -> member.withShape(anew.shape(name)));
            handled.run();
            return new Progress.Working(Reason.Rebuilding, "Rebuilding " + name + ".");
        };
        return Optional.of(draft.seen.healthy(name) ? DisruptionGate.unlessUnsafe(draft, name, begin) : begin.get());
    }
}
