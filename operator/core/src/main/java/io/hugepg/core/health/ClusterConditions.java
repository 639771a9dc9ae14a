package io.hugepg.core.health;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.placement.Shortage;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import io.hugepg.core.status.StatusCondition.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The one place that builds a cluster's conditions. */
public final class ClusterConditions {
    /** The scheduler reports a failure while a new claim is still being bound. */
    private static final Duration SCHEDULER_GRACE = Duration.ofSeconds(20);

    private ClusterConditions() {}

    /** Builds the conditions. {@code progress} is the plan's own, unless a step failed. */
    public static ClusterHealth assess(Snapshot seen, Plan plan, Progress progress) {
        StatusCondition schedulable = schedulable(seen, plan);
        Progress overall = overall(seen, plan, progress, schedulable);
        String outage = progress instanceof Progress.Settled || seen.mode() != RunMode.RUNNING
                ? ""
                : Readiness.outage(seen, plan.ledger())
                        .map(text -> " Meanwhile: " + text)
                        .orElse("");
        List<StatusCondition> findings = new ArrayList<>(StatusCondition.of(
                overall, Readiness.summary(seen, plan.ledger()), outage + ReadyNotes.of(seen, plan.ledger())));
        findings.addAll(List.of(
                schedulable,
                PageConditions.active(seen),
                PageConditions.exposed(seen),
                Redundancy.of(seen, plan.ledger()),
                SlotHealth.of(seen, plan.ledger())));
        ImportHealth.of(seen, plan.ledger()).ifPresent(findings::add);
        StandbyHealth.of(seen, plan.ledger()).ifPresent(findings::add);
        return new ClusterHealth(overall, List.copyOf(findings));
    }

    /** The conditions of a cluster that the reconcile could not observe. */
    public static List<StatusCondition> unobserved(Reason reason, String message) {
        return List.of(
                new StatusCondition(StatusCondition.READY, Truth.Unknown, reason, message),
                new StatusCondition(StatusCondition.RECONCILING, Truth.True, reason, message));
    }

    private static Progress overall(Snapshot seen, Plan plan, Progress progress, StatusCondition schedulable) {
        Reason waiting = schedulable.reason() == Reason.PoolGrowing ? Reason.PoolGrowing : Reason.Unschedulable;
        if (progress instanceof Progress.Working working && schedulable.truth() == Truth.False) {
            return new Progress.Blocked(waiting, schedulable.message() + " " + working.message());
        }
        if (!(progress instanceof Progress.Settled)) {
            return progress;
        }
        if (schedulable.truth() == Truth.False && !Readiness.volumesLost(seen, plan.ledger())) {
            return new Progress.Blocked(waiting, schedulable.message());
        }
        Progress instances = Readiness.of(seen, plan.ledger());
        return instances instanceof Progress.Settled
                ? Operations.standing(seen, plan.ledger())
                        .or(() -> PoolerHealth.of(seen, plan.ledger()))
                        .orElse(instances)
                : instances;
    }

    private static String claimHint(Instance instance) {
        return instance.claim()
                .filter(claim -> !claim.bound())
                .map(claim -> claim.requested().storageClass())
                .map(name -> name.isEmpty()
                        ? "Its claim has no volume: check that there is a default StorageClass, or set spec.storage.storageClassName. "
                        : "Its claim has no volume: check that spec.storage.storageClassName \"" + name
                                + "\" names a StorageClass. ")
                .orElse("");
    }

    private static StatusCondition schedulable(Snapshot seen, Plan plan) {
        if (plan.goal().isEmpty()) {
            return new StatusCondition(
                    StatusCondition.SCHEDULABLE, Truth.Unknown, Reason.NotSized, "No size is being worked toward.");
        }
        Plan.Goal goal = plan.goal().get();
        if (goal.fit() instanceof Fit.Short lacking) {
            Shortage shortage = lacking.shortage();
            String message = shortage.explain(Optional.of(goal.shape().sharedBuffers()))
                    + shortage.poolAdvice(seen.site())
                            .map(advice -> " " + advice)
                            .orElse("");
            return new StatusCondition(StatusCondition.SCHEDULABLE, Truth.False, shortage.reason(), message);
        }
        if (goal.misplaced().isPresent()) {
            return new StatusCondition(
                    StatusCondition.SCHEDULABLE,
                    Truth.False,
                    Reason.OutsideKernelPolicy,
                    goal.misplaced().get());
        }
        return seen.instances().stream()
                .flatMap(instance -> instance.pod().stream()
                        .filter(pod -> pod.node().isEmpty() && pod.age().compareTo(SCHEDULER_GRACE) > 0)
                        .flatMap(pod -> pod.unschedulable().stream())
                        .map(words -> instance.name() + " has no node. " + claimHint(instance) + "The scheduler says: "
                                + words))
                .findFirst()
                .map(message ->
                        new StatusCondition(StatusCondition.SCHEDULABLE, Truth.False, Reason.SchedulerRefused, message))
                .orElse(new StatusCondition(
                        StatusCondition.SCHEDULABLE, Truth.True, Reason.Fits, "Every instance has room."));
    }
}
