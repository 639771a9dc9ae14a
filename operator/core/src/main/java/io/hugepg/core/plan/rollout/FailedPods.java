package io.hugepg.core.plan.rollout;

import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.restore.PendingRestore;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** Repairs instances that have served before and are now down. Changing them causes no further outage. */
public final class FailedPods {
    /** Tolerates a single crash, or a brief registry failure. */
    private static final Duration FAILING = Duration.ofSeconds(20);

    private static final Duration UNPLACED = Duration.ofSeconds(45);

    /** Long enough to pull an image and attach a volume. */
    private static final Duration NOT_STARTING = Duration.ofMinutes(10);

    private FailedPods() {}

    /** Rolls back each instance whose new shape does not come up, and halts the rollout. */
    public static void putBackFailedTrials(PlanBuilder draft) {
        for (String name : draft.members()) {
            InstanceRecord member = draft.member(name);
            if (member.onTrial() && !member.stopped() && draft.allows(StandingRule.PUTTING_BACK)) {
                failure(draft, name, member).ifPresent(halt -> {
                    PodShape proven = Objects.requireNonNull(member.proven());
                    draft.amend(name, before -> before.withShape(proven).withAbsentSince(null));
                    draft.track(changes -> changes.withHalt(halt));
                    draft.warn(Reason.RolloutHalted, "Putting " + name + " back as it was, because " + halt.cause());
                });
            }
        }
    }

    /**
     * Withdraws a new halt for lack of room, in a reconcile with no target. The spec has changed since that shape, and
     * the fit check cannot confirm the shortage. So the instance is rolled back without a halt, and the next target is
     * checked from scratch.
     */
    public static void withdrawNewHaltForRoom(PlanBuilder draft) {
        ChangeState.Halt halt = draft.ledger().changes().halt();
        if (halt != null && halt.forRoom()) {
            ChangeState.Halt earlier =
                    draft.seen.ledger().map(stored -> stored.changes().halt()).orElse(null);
            draft.track(changes -> changes.withHalt(earlier));
        }
    }

    private static Optional<ChangeState.Halt> failure(PlanBuilder draft, String name, InstanceRecord member) {
        BiFunction<String, Boolean, Optional<ChangeState.Halt>> halt =
                (cause, forRoom) -> Optional.of(new ChangeState.Halt(member.shape(), name, cause, forRoom));
        Long since = member.absentSince();
        if (since != null && draft.seen.now().getEpochSecond() - since > UNPLACED.toSeconds()) {
            return halt.apply(
                    "its new pod could not be created; kubectl describe statefulset " + name + " says why.", true);
        }
        return draft.seen
                .instance(name)
                .pod()
                .filter(pod -> !pod.deleting() && pod.shape().runsAs(member.shape()))
                .flatMap(pod -> {
                    if (pod.node().isEmpty()) {
                        return pod.unschedulable()
                                .filter(any -> older(pod, UNPLACED))
                                .flatMap(words -> halt.apply("its new pod found no node (" + words + ").", true));
                    }
                    // A rollback would not fix a full volume or damaged data.
                    if (pod.server() instanceof ServerState.Failing failing
                            && failing.fault() != ServerState.Fault.VOLUME_FULL
                            && failing.fault() != ServerState.Fault.DAMAGED
                            && older(pod, FAILING)) {
                        return halt.apply(
                                "its new pod could not start (" + failing.cause() + ").",
                                failing.fault() == ServerState.Fault.PAGES_UNAVAILABLE);
                    }
                    return pod.server() instanceof ServerState.Starting starting
                                    && !starting.busy()
                                    && older(pod, NOT_STARTING)
                            ? halt.apply("its new pod did not start (" + starting.activity() + ").", false)
                            : Optional.empty();
                });
    }

    /**
     * Gives a broken instance the target's shape, if that fits. An instance that is only between two pods gets it only
     * if the whole rollout fits, so that an eviction does not start a rollout that cannot finish.
     */
    static void reshapeIfBroken(PlanBuilder draft, RolloutTarget target, String name, boolean wholeFits) {
        Instance instance = draft.seen.instance(name);
        boolean stuck = instance.pod().filter(FailedPods::stuck).isPresent();
        boolean unplaced = instance.placed().isEmpty();
        // Preferred picks huge or base pages for each new pod, but a scheduled pod that fails does not change that
        // choice.
        boolean wrong = unplaced
                || !target.satisfies(target.interim(), draft.member(name).shape());
        if (wrong && (stuck || (unplaced && wholeFits))) {
            PodLayout own = PodLayout.of(draft, target.interim(), target.size(), List.of(name));
            if (own.fit() instanceof Fit.Fits) {
                draft.amend(name, member -> member.withShape(own.shape(name)));
            }
        }
    }

    /** Deletes pods that do not serve and have an outdated shape, or whose node no longer has enough huge pages. */
    public static void clearOutdatedPods(PlanBuilder draft) {
        for (String name : draft.members()) {
            PodShape shape = draft.member(name).shape();
            Instance instance = draft.seen.instance(name);
            // The StatefulSet must have the new template first, or it would recreate the old pod.
            if (instance.template().equals(Optional.of(shape))) {
                instance.placed()
                        .filter(pod -> pod.shape().equals(shape) && stranded(draft, pod))
                        .ifPresent(pod -> draft.then(
                                new Step.ReplacePod(name, "its node now has fewer huge pages than its pods request")));
                instance.pod()
                        .filter(pod -> !pod.deleting() && !pod.shape().equals(shape))
                        .ifPresent(pod -> {
                            if (pod.node().isEmpty()) {
                                draft.then(new Step.DropPendingPod(name));
                            } else if (PendingRestore.superseded(draft, pod)) {
                                draft.then(new Step.ReplacePod(name, "spec.restore has changed"));
                            } else if (stuck(pod)) {
                                draft.then(new Step.ReplacePod(name, "it could not start as it was"));
                            }
                        });
            }
        }
    }

    /**
     * Whether its node has fewer huge pages than its pods request. After a reboot, a kubelet may admit its old pods
     * against the old pool size, and they then fail forever. A replacement goes through the scheduler, so it either
     * moves or stays Pending, where the fit check and an autoscaler see it.
     */
    private static boolean stranded(PlanBuilder draft, Instance.Pod pod) {
        HugePages pages = pod.shape().pages();
        return pages != null
                && pod.server() instanceof ServerState.Failing failing
                && failing.fault() == ServerState.Fault.PAGES_UNAVAILABLE
                && pod.node()
                        .flatMap(draft.seen.site()::node)
                        .filter(node -> node.free(pages.size().resourceName()) < 0)
                        .isPresent();
    }

    /** Whether the pod will not come up by itself. A recovery or a copy in progress does not count. */
    private static boolean stuck(Instance.Pod pod) {
        if (pod.deleting() || pod.node().isEmpty()) {
            return !pod.deleting() && pod.unschedulable().isPresent();
        }
        return pod.server() instanceof ServerState.Failing
                || (pod.server() instanceof ServerState.Starting starting && !starting.busy() && older(pod, UNPLACED));
    }

    private static boolean older(Instance.Pod pod, Duration limit) {
        return pod.age().compareTo(limit) > 0;
    }
}
