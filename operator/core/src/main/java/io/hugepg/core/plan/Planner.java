package io.hugepg.core.plan;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.disruption.Pauses;
import io.hugepg.core.plan.failover.LeaderElection;
import io.hugepg.core.plan.failover.RevokedTokens;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.goal.TargetResolution;
import io.hugepg.core.plan.hibernation.Hibernation;
import io.hugepg.core.plan.ledger.LedgerSync;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.plan.operation.RebuildOperation;
import io.hugepg.core.plan.operation.UpgradeChecks;
import io.hugepg.core.plan.rollout.FailedPods;
import io.hugepg.core.plan.rollout.LingeringPods;
import io.hugepg.core.plan.rollout.Rollout;
import io.hugepg.core.plan.rollout.SettingsChange;
import io.hugepg.core.plan.scaling.Scaling;
import io.hugepg.core.plan.slot.SlotMaintenance;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.VolumeExpansion;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.Objects;
import java.util.Optional;

/**
 * Plans one reconcile of one cluster. These invariants hold whatever happens between reconciles:
 *
 * <ul>
 *   <li>each pod's request covers the segment that it would map if Postgres restarted now ({@link SettingsChange});
 *   <li>serving instances are replaced or restarted one at a time, and only while all the others are healthy
 *       ({@link DisruptionGate});
 *   <li>a serving pod is deleted only if its replacement fits ({@link Rollout});
 *   <li>a claim with data is deleted only while another instance leads ({@link RebuildOperation}, {@link Scaling});
 *   <li>a planned switchover loses no replication slot ({@link SlotMaintenance});
 *   <li>a serving primary is taken away only while its pooler is paused ({@link Pauses});
 *   <li>data of a new major version takes writes only while there is a way back ({@link UpgradeOperation});
 *   <li>a standby is promoted only if its source has handed over or fallen silent, or on request ({@link StandbyOperation}).
 * </ul>
 */
public final class Planner {
    private Planner() {}

    public static Plan plan(Snapshot seen) {
        PlanBuilder draft = new PlanBuilder(seen);
        if (!Operations.understood(draft.storedOperations())) {
            return draft.refuse(new Progress.Blocked(
                    Reason.LedgerTooNew,
                    "A newer operator has an operation under way, so nothing is changed. Upgrade the operator."));
        }
        Optional<Progress> pause = pause(draft);
        if (pause.isPresent()) {
            return draft.standStill(pause.get());
        }
        LedgerSync.update(draft);
        LingeringPods.remove(draft);
        if (!draft.allows(StandingRule.ROLLING_OUT)) {
            return finish(draft, operationAlone(draft), Optional.empty());
        }
        Scaling.retire(draft);
        if (seen.mode() == RunMode.HIBERNATING) {
            return finish(draft, Hibernation.sleep(draft), Optional.empty());
        }
        FailedPods.putBackFailedTrials(draft);

        TargetResolution resolution = TargetResolution.of(draft);
        Optional<RolloutTarget> target = resolution.target();
        if (target.isEmpty()) {
            FailedPods.withdrawNewHaltForRoom(draft);
        }
        Optional<Rollout> rollout = target.map(known -> Rollout.prepare(draft, known));
        Hibernation.wake(draft, resolution);
        FailedPods.clearOutdatedPods(draft);

        // A drain or a lost node is handled even while the spec is refused.
        Optional<Progress> urgent = draft.ledger().accepted() ? urgentWork(draft, target) : Optional.empty();
        Progress progress = resolution instanceof TargetResolution.Pending pending
                ? pending.progress()
                : urgent.orElseGet(() -> rollout.orElseThrow().advance());
        Optional<Progress> background = backgroundWork(draft, target);
        return finish(
                draft,
                progress instanceof Progress.Settled ? background.orElse(progress) : progress,
                rollout.map(Rollout::goal));
    }

    private static Plan finish(PlanBuilder draft, Progress progress, Optional<Plan.Goal> goal) {
        Operations.configurePatroni(draft);
        return draft.finish(progress, goal);
    }

    /** While the data changes its major version, the usual rules would undo that work. A ledger that was lost must accept the spec first. */
    private static Progress operationAlone(PlanBuilder draft) {
        TargetResolution resolution = TargetResolution.of(draft);
        if (!draft.ledger().accepted()) {
            if (resolution instanceof TargetResolution.Pending pending) {
                return pending.progress();
            }
            Rollout.prepare(draft, resolution.target().orElseThrow());
        }
        Progress progress = Operations.alone(draft, resolution.target());
        FailedPods.clearOutdatedPods(draft);
        SettingsChange.reloadStale(draft);
        return progress;
    }

    private static Optional<Progress> pause(PlanBuilder draft) {
        if (draft.seen.mode() == RunMode.SUSPENDED) {
            return Optional.of(new Progress.Paused(Reason.Suspended, "spec.suspend is set, so nothing is changed."));
        }
        return LedgerSync.predecessorLeaving(draft)
                ? Optional.of(new Progress.Working(
                        Reason.Adopting, "Waiting for the objects of the deleted cluster of this name to go."))
                : Optional.empty();
    }

    /** Work that takes priority over the next step of a rollout. */
    private static Optional<Progress> urgentWork(PlanBuilder draft, Optional<RolloutTarget> target) {
        return RevokedTokens.revoked(draft)
                .or(() -> LeaderElection.next(draft))
                .or(() -> DisruptionGate.underWay(draft))
                .or(() -> Operations.next(draft, target))
                .or(() -> SlotMaintenance.next(draft));
    }

    /** Work that disturbs no instance, and so need not wait. */
    private static Optional<Progress> backgroundWork(PlanBuilder draft, Optional<RolloutTarget> target) {
        SettingsChange.reloadStale(draft);
        if (draft.ledger().accepted()) {
            SlotMaintenance.tidy(draft);
        }
        // These steps may keep failing, so they come last, where they block no others.
        if (draft.seen.primaryRole().stream().anyMatch(primary -> !primary.accessInPlace())) {
            draft.then(new Step.GrantAccess(draft.seen.primary().orElseThrow()));
        }
        UpgradeChecks.tidy(draft);
        return VolumeExpansion.grow(draft, target.map(RolloutTarget::spec)).or(() -> unproven(draft));
    }

    /**
     * Reports a newly accepted spec as still in progress, because the primary's roles and databases were checked
     * against the previous one.
     */
    private static Optional<Progress> unproven(PlanBuilder draft) {
        return Objects.equals(
                        draft.seen.ledger().map(Ledger::acceptedSpec).orElse(null),
                        draft.ledger().acceptedSpec())
                ? Optional.empty()
                : Optional.of(new Progress.Working(Reason.Configuring, "Applying the spec."));
    }
}
