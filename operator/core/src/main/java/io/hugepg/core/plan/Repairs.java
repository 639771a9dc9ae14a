package io.hugepg.core.plan;

import io.hugepg.core.cluster.Course;
import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Member;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.cluster.Shape;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.placement.Fit;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** Looks after instances that have served and now do not. Changing one of those takes nothing down. */
final class Repairs {
    /** A container may crash once, and a registry may stumble. */
    private static final Duration FAILING = Duration.ofSeconds(20);

    private static final Duration UNPLACED = Duration.ofSeconds(45);

    /** Long enough to pull an image and attach a volume. */
    private static final Duration NOT_STARTING = Duration.ofMinutes(10);

    private Repairs() {}

    /** Puts back each instance whose new shape does not come up, and halts the rollout. */
    static void putBackFailedTrials(Draft draft) {
        for (String name : draft.members()) {
            Member member = draft.member(name);
            if (member.onTrial() && !member.stopped()) {
                failure(draft, name, member).ifPresent(halt -> {
                    Shape proven = Objects.requireNonNull(member.proven());
                    draft.amend(name, before -> before.withShape(proven).withAbsentSince(null));
                    draft.steer(course -> course.withHalt(halt));
                    draft.warn("RolloutHalted", "Putting " + name + " back as it was, because " + halt.cause());
                });
            }
        }
    }

    /**
     * For a pass with no target. The spec has moved on from the shape that found no room, and the fit check cannot say
     * whether it sees that shortage. So the instance is put back without a halt, and the next target is judged afresh.
     */
    static void withdrawNewHaltForRoom(Draft draft) {
        Course.Halt halt = draft.ledger().course().halt();
        if (halt != null && halt.forRoom()) {
            Course.Halt earlier =
                    draft.seen.ledger().map(stored -> stored.course().halt()).orElse(null);
            draft.steer(course -> course.withHalt(earlier));
        }
    }

    private static Optional<Course.Halt> failure(Draft draft, String name, Member member) {
        BiFunction<String, Boolean, Optional<Course.Halt>> halt =
                (cause, forRoom) -> Optional.of(new Course.Halt(member.shape(), name, cause, forRoom));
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
                    // The earlier shape would have the same full volume, or the same data.
                    if (pod.server() instanceof Server.Failing failing
                            && failing.fault() != Server.Fault.VOLUME_FULL
                            && failing.fault() != Server.Fault.DAMAGED
                            && older(pod, FAILING)) {
                        return halt.apply(
                                "its new pod could not start (" + failing.cause() + ").",
                                failing.fault() == Server.Fault.PAGES_UNAVAILABLE);
                    }
                    return pod.server() instanceof Server.Starting starting
                                    && !starting.busy()
                                    && older(pod, NOT_STARTING)
                            ? halt.apply("its new pod did not start (" + starting.activity() + ").", false)
                            : Optional.empty();
                });
    }

    /**
     * Gives a broken instance the target's shape, if that fits. One that is only between two pods waits for the whole
     * rollout to fit, so that an eviction does not begin a change that cannot end.
     */
    static void reshapeIfBroken(Draft draft, Target target, String name, boolean wholeFits) {
        Instance instance = draft.seen.instance(name);
        boolean stuck = instance.pod().filter(Repairs::stuck).isPresent();
        boolean unplaced = instance.placed().isEmpty();
        // Preferred chooses its pages anew for each pod, and never because a pod that has a node is failing.
        boolean wrong = unplaced
                || !target.satisfies(target.interim(), draft.member(name).shape());
        if (wrong && (stuck || (unplaced && wholeFits))) {
            Layout own = Layout.of(draft, target.interim(), target.size(), List.of(name));
            if (own.fit() instanceof Fit.Fits) {
                draft.amend(name, member -> member.withShape(own.shape(name)));
            }
        }
    }

    /** Deletes the pods that do not serve, and were made from an earlier shape or placed on a larger pool. */
    static void clearOutdatedPods(Draft draft) {
        for (String name : draft.members()) {
            Shape shape = draft.member(name).shape();
            Instance instance = draft.seen.instance(name);
            // The StatefulSet must have taken the shape first, or it would make the old pod again.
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
                            } else if (Restores.superseded(draft, pod)) {
                                draft.then(new Step.ReplacePod(name, "spec.restore has changed"));
                            } else if (stuck(pod)) {
                                draft.then(new Step.ReplacePod(name, "it could not start as it was"));
                            }
                        });
            }
        }
    }

    /**
     * After a reboot, a kubelet may admit its old pods against its old pool. Such a pod would fail there for ever. Its
     * successor goes through the scheduler, so it moves, or waits where the fit check and an autoscaler see it.
     */
    private static boolean stranded(Draft draft, Instance.Pod pod) {
        HugePages pages = pod.shape().pages();
        return pages != null
                && pod.server() instanceof Server.Failing failing
                && failing.fault() == Server.Fault.PAGES_UNAVAILABLE
                && pod.node()
                        .flatMap(draft.seen.site()::node)
                        .filter(node -> node.free(pages.size().resourceName()) < 0)
                        .isPresent();
    }

    /** Whether it will not come up by itself. A recovery or a copy that is making its way is never cut short. */
    private static boolean stuck(Instance.Pod pod) {
        if (pod.deleting() || pod.node().isEmpty()) {
            return !pod.deleting() && pod.unschedulable().isPresent();
        }
        return pod.server() instanceof Server.Failing
                || (pod.server() instanceof Server.Starting starting && !starting.busy() && older(pod, UNPLACED));
    }

    private static boolean older(Instance.Pod pod, Duration limit) {
        return pod.age().compareTo(limit) > 0;
    }
}
