package io.hugepg.core.plan.rollout;

import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.operation.SwitchoverOperation;
import io.hugepg.core.plan.scaling.NewInstances;
import io.hugepg.core.plan.scaling.Scaling;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.volume.VolumeExpansion;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.plan.volume.WalVolumes;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Brings the instances to a target: first those that do not serve, then replicas, then, by switchover, the primary. */
public final class Rollout {
    private final PlanBuilder draft;
    private final RolloutTarget target;

    /** Every pod that is still to be placed, in its final shape. */
    private final PodLayout whole;

    /** The pods that must be placed before the cluster-wide settings can move. */
    private final PodLayout interim;

    /** The pods of instances that have never served. */
    private final PodLayout fresh;

    private Rollout(PlanBuilder draft, RolloutTarget target) {
        this.draft = draft;
        this.target = target;
        List<String> added = target.roster().stream()
                .filter(name -> NewInstances.neverServed(draft, name))
                .toList();
        List<String> serving = target.roster().stream()
                .filter(name -> !added.contains(name))
                .sorted(DisruptionGate.order(draft.seen))
                .toList();
        whole = PodLayout.of(
                draft,
                target.last(),
                target.size(),
                Stream.concat(serving.stream().filter(name -> unplaced(name) || outdated(name)), added.stream())
                        .toList());
        interim = target.interim().equals(target.last())
                ? whole
                : PodLayout.of(
                        draft,
                        target.interim(),
                        target.size(),
                        serving.stream()
                                .filter(name -> unplaced(name) || tooSmall(name))
                                .toList());
        fresh = PodLayout.of(draft, target.interim(), target.size(), added);
        // Each new instance starts as soon as it fits, so pools grow for as many as they can hold.
        Fit fit = fresh.fit();
        for (int count = added.size() - 1; count > 0 && !fit.withinReach(); count--) {
            fit = PodLayout.of(draft, target.interim(), target.size(), added.subList(0, count))
                    .fit();
        }
    }

    /** Does the part of the rollout that disturbs no serving instance. */
    public static Rollout prepare(PlanBuilder draft, RolloutTarget target) {
        Rollout rollout = new Rollout(draft, target);
        draft.newcomersLackRoom = rollout.fresh.fit() instanceof Fit.Short;
        draft.awaitsPool = Stream.of(rollout.whole, rollout.fresh)
                .map(PodLayout::fit)
                .anyMatch(fit -> fit instanceof Fit.Short && fit.withinReach());
        rollout.reviewHalt();
        SpecAcceptance.take(draft, target, rollout.obstacle().isEmpty());
        rollout.fresh
                .shapes()
                .forEach((name, shape) ->
                        NewInstances.shape(draft, name, shape, VolumeExpansion.ofNewData(draft.seen, target.spec())));
        WalVolumes.dropUnwanted(draft, target.spec());

        if (draft.ledger().changes().halt() == null) {
            draft.members().stream()
                    .filter(name -> !rollout.fresh.shapes().containsKey(name))
                    .forEach(name -> FailedPods.reshapeIfBroken(
                            draft, target, name, rollout.shortage().isEmpty()));
        }
        return rollout;
    }

    /** Takes the next step, which may be a disruptive one. */
    public Progress advance() {
        return Scaling.shrink(draft, target.spec().instances())
                .or(this::obstacle)
                .or(() -> replaceNext(this::tooSmall, interim))
                .or(() -> SettingsChange.next(draft, target.clusterWide()))
                .or(() -> replaceNext(this::outdated, whole))
                .orElse(new Progress.Settled());
    }

    public Plan.Goal goal() {
        return new Plan.Goal(
                target.last()
                        .typical(
                                target.size(),
                                draft.members().stream()
                                        .map(name -> draft.member(name).shape())
                                        .toList()),
                shortage().map(Fit.class::cast).orElse(fresh.fit()),
                misplaced());
    }

    private Optional<Fit.Short> shortage() {
        return Stream.of(whole.fit(), interim.fit())
                .filter(Fit.Short.class::isInstance)
                .map(Fit.Short.class::cast)
                .findFirst();
    }

    /** The reason why no running instance may be changed, if there is one. */
    private Optional<Progress> obstacle() {
        ChangeState.Halt halt = draft.ledger().changes().halt();
        if (halt != null) {
            return Optional.of(new Progress.Stalled(
                    Reason.RolloutHalted,
                    halt.instance() + " was put back as it was, because " + halt.cause()
                            + " Correct or revert the spec; to try it again as it is, set the annotation "
                            + ActionAnnotations.RESTART + "."));
        }
        return shortage()
                .filter(any -> target.roster().stream().anyMatch(this::outdated))
                .map(lacking -> new Progress.Blocked(
                        lacking.withinReach() ? Reason.PoolGrowing : Reason.RolloutBlocked,
                        "The change does not fit" + (lacking.withinReach() ? " yet" : "")
                                + ", so no running instance is stopped for it. "
                                + lacking.shortage()
                                        .explain(Optional.of(
                                                target.spec().settings().sharedBuffers()))));
    }

    /**
     * Lifts the halt when the spec no longer asks for its shape. A halt for lack of room is also lifted when the fit
     * check sees the shortage and so blocks the rollout itself, or when the instance no longer needs that room.
     */
    private void reviewHalt() {
        ChangeState.Halt halt = draft.ledger().changes().halt();
        if (halt != null
                && (!target.asksFor(halt.shape())
                        || asksForOtherWalVolume()
                        || (halt.forRoom()
                                && (shortage().isPresent() || fallsBack(halt) || leavesItsNode(halt.instance()))))) {
            draft.track(changes -> changes.withHalt(null));
        }
    }

    /** Its size and class are not part of a shape. */
    private boolean asksForOtherWalVolume() {
        AcceptedSpec accepted = draft.ledger().acceptedSpec();
        return accepted != null
                && !Optional.ofNullable(accepted.volumes().wal())
                        .equals(VolumeExpansion.ofNewWal(draft.seen, target.spec()));
    }

    /** A shortage of huge pages may show as a layout with fewer: none for parallel queries, or under {@code Preferred} none at all. */
    private boolean fallsBack(ChangeState.Halt halt) {
        return Stream.of(whole, interim)
                .map(layout -> layout.shapes().get(halt.instance()))
                .anyMatch(shape -> shape != null && pages(shape) < pages(halt.shape()));
    }

    private static long pages(PodShape shape) {
        return Optional.ofNullable(shape.pages()).map(HugePages::count).orElse(0L);
    }

    private boolean leavesItsNode(String name) {
        return !draft.members().contains(name) || VolumeLoss.doomed(draft, name);
    }

    private Optional<Progress> replaceNext(Predicate<String> needsPod, PodLayout layout) {
        return draft.members().stream()
                .filter(name -> needsPod.test(name) && !fresh.shapes().containsKey(name))
                .min(DisruptionGate.order(draft.seen))
                .map(name -> draft.seen.isPrimary(name) && !DisruptionGate.alone(draft, name)
                        ? SwitchoverOperation.demote(draft, "its pod must be replaced")
                        : DisruptionGate.replace(draft, name, layout.shape(name)));
    }

    private boolean unplaced(String name) {
        return draft.seen.instance(name).placed().isEmpty();
    }

    private boolean outdated(String name) {
        return draft.seen.instance(name).placed().stream()
                .anyMatch(pod -> !target.satisfies(target.last(), pod.shape()));
    }

    private boolean tooSmall(String name) {
        return draft.seen.instance(name).placed().stream()
                .anyMatch(pod ->
                        !pod.shape().sizedFor().covers(target.clusterWide().capacity()));
    }

    /**
     * Describes an instance whose node no longer meets the spec's policy. It keeps running, but its next pod cannot go
     * there.
     */
    private Optional<String> misplaced() {
        return draft.members().stream()
                .flatMap(name -> draft.seen.instance(name).placed().flatMap(pod -> misplaced(name, pod)).stream())
                .findFirst();
    }

    private Optional<String> misplaced(String name, Instance.Pod pod) {
        Constraints policy =
                Constraints.NONE.withRules(target.spec().nodePolicy(pod.shape().pages() != null));
        return pod.node()
                .flatMap(draft.seen.site()::node)
                .flatMap(node -> policy.brokenRule(node)
                        .map(rule -> name + " is on " + node.name() + ", a node " + rule.cause()
                                + ". It is not evicted, but its next pod cannot go there. " + rule.fix()));
    }
}
