package io.hugepg.core.plan;

import io.hugepg.core.cluster.Ledger;
import io.hugepg.core.cluster.Snapshot;
import java.util.Objects;
import java.util.Optional;

/**
 * Plans one pass over one cluster. Whatever happens between passes, it holds that:
 *
 * <ul>
 *   <li>each pod's request covers the segment that it would map if Postgres restarted now ({@link SettingsChange});
 *   <li>a serving instance is disturbed only while all the others are sound, and one at a time ({@link Disruptions});
 *   <li>a serving pod is deleted only if its replacement fits ({@link Rollout});
 *   <li>a claim with data is deleted only while another instance leads ({@link Rebuilds}, {@link Scaling});
 *   <li>a planned switchover loses no replication slot ({@link SlotUpkeep}).
 * </ul>
 */
public final class Planner {
    private Planner() {}

    public static Plan plan(Snapshot seen) {
        Draft draft = new Draft(seen);
        if (seen.mode() == Snapshot.Mode.SUSPENDED) {
            return draft.standStill(new Progress.Paused("Suspended", "spec.suspend is set, so nothing is changed."));
        }
        if (Bookkeeping.predecessorLeaving(draft)) {
            return draft.standStill(new Progress.Working(
                    "Adopting", "Waiting for the objects of the deleted cluster of this name to go."));
        }
        Bookkeeping.update(draft);
        Scaling.retire(draft);
        if (seen.mode() == Snapshot.Mode.HIBERNATING) {
            return draft.finish(Hibernation.sleep(draft), Optional.empty());
        }

        Repairs.putBackFailedTrials(draft);
        Resolution resolution = Resolution.of(draft);
        Optional<Target> target = resolution instanceof Target known ? Optional.of(known) : Optional.empty();
        if (target.isEmpty()) {
            Repairs.withdrawNewHaltForRoom(draft);
        }
        Optional<Rollout> rollout = target.map(known -> Rollout.prepare(draft, known));
        Hibernation.wake(draft, resolution);
        Repairs.clearOutdatedPods(draft);

        // A drain or a lost node is dealt with even while the spec is refused.
        Optional<Progress> errand = draft.ledger().accepted() ? errand(draft, target) : Optional.empty();
        Progress progress = resolution instanceof Resolution.Pending pending
                ? pending.progress()
                : errand.orElseGet(() -> rollout.orElseThrow().advance());

        SettingsChange.reloadStale(draft);
        if (draft.ledger().accepted()) {
            SlotUpkeep.tidy(draft);
        }
        // These may be refused for long, so they come last, where they hold nothing else up.
        if (seen.primaryRole().stream().anyMatch(primary -> !primary.accessInPlace())) {
            draft.then(new Step.GrantAccess(seen.primary().orElseThrow()));
        }
        Optional<Progress> growth = target.flatMap(
                known -> Volumes.grow(draft, known.spec().storage().size()));
        return draft.finish(
                progress instanceof Progress.Settled
                        ? growth.or(() -> unproven(draft)).orElse(progress)
                        : progress,
                rollout.map(Rollout::goal));
    }

    private static Optional<Progress> errand(Draft draft, Optional<Target> target) {
        return Tokens.revoked(draft)
                .or(() -> Succession.next(draft))
                .or(() -> Disruptions.underWay(draft))
                .or(() -> Switchovers.next(draft))
                .or(() -> Rebuilds.next(draft, target))
                .or(() -> SlotUpkeep.next(draft));
    }

    /** The primary was asked about the roles and databases of the ledger as it was before this pass. */
    private static Optional<Progress> unproven(Draft draft) {
        return Objects.equals(
                        draft.seen.ledger().map(Ledger::declared).orElse(null),
                        draft.ledger().declared())
                ? Optional.empty()
                : Optional.of(new Progress.Working("Configuring", "Applying the spec."));
    }
}
