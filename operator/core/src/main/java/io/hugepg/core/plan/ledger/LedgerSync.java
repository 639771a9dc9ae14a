package io.hugepg.core.plan.ledger;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.failover.LeaderElection;
import io.hugepg.core.plan.operation.Operations;
import io.hugepg.core.plan.operation.SwitchoverOperation;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.WalVolumes;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Occurrence;
import java.util.List;
import java.util.Objects;

/** Writes into the ledger what has been observed, whatever the spec says. */
public final class LedgerSync {
    private LedgerSync() {}

    /** Whether objects of a deleted cluster of the same name are still being removed. */
    public static boolean predecessorLeaving(PlanBuilder draft) {
        return draft.seen.references().predecessor()
                || (inherited(draft)
                        && draft.seen.instances().stream()
                                .anyMatch(instance -> instance.claim()
                                                .filter(Instance.Claim::deleting)
                                                .isPresent()
                                        || instance.pod()
                                                .filter(Instance.Pod::deleting)
                                                .isPresent()));
    }

    public static void update(PlanBuilder draft) {
        Snapshot seen = draft.seen;
        if (inherited(draft) && !seen.anyClaim()) {
            // The resource was deleted, and so were its volumes: this is a new database under an old name.
            draft.first(new Step.ForgetPatroni());
            draft.amend(old -> Ledger.open(seen.uid(), false, seen.requests()));
            return;
        }
        if (inherited(draft)) {
            adopt(draft);
        } else if (seen.ledger().isEmpty()) {
            LedgerRecovery.recover(draft);
            Operations.resume(draft);
        }
        identify(draft);
        Operations.review(draft);
        noteTokens(draft);
        noteRestart(draft);
        WarningEvents.raise(draft);
        WalVolumes.noteUse(draft);
        for (String name : draft.members()) {
            noteVolume(draft, name);
            noteAbsence(draft, name);
            seen.instance(name).placed().ifPresent(pod -> notePod(draft, name, pod));
        }
    }

    /** Takes a new restart token. Removing the annotation cancels a restart that has not begun. */
    private static void noteRestart(PlanBuilder draft) {
        String restart = draft.asked().restart();
        List<String> running = draft.seen.instances().stream()
                .flatMap(instance -> instance.pod().stream())
                .map(pod -> pod.shape().restartToken())
                .distinct()
                .toList();
        if (!restart.isEmpty()) {
            draft.track(changes -> changes.withRestartToken(restart).withHandled(done -> done.withRestart(restart)));
        } else if (draft.seen.requests().restart().isEmpty() && running.size() == 1) {
            draft.track(changes -> changes.withRestartToken(running.get(0)));
        }
    }

    private static void noteTokens(PlanBuilder draft) {
        List<String> present = ActionAnnotations.OF_OPERATIONS.stream()
                .map(draft.seen.references()::token)
                .filter(token -> !token.isEmpty())
                .toList();
        draft.track(changes -> changes.seeingTokens(present));
    }

    private static boolean inherited(PlanBuilder draft) {
        return !draft.ledger().identity().owner().equals(draft.seen.uid());
    }

    /** Instances with no pod start as after hibernation, the last primary first. */
    private static void adopt(PlanBuilder draft) {
        draft.track(changes -> changes.withHandled(any -> draft.seen.requests()));
        draft.members().stream()
                .filter(name -> draft.seen.instance(name).pod().isEmpty())
                .forEach(name -> draft.amend(name, member -> member.withStopped(true)));
    }

    private static void identify(PlanBuilder draft) {
        Snapshot seen = draft.seen;
        if (draft.ledger().database().systemId() == null && seen.anyClaim()) {
            seen.patroni().systemId().ifPresent(systemId -> {
                draft.amend(ledger -> ledger.withDatabase(ledger.database().learnSystemId(systemId)));
                seen.instances().stream()
                        .map(instance -> instance.report().restored())
                        .filter(words -> !words.isEmpty())
                        .forEach(words -> draft.announce(Occurrence.Restored, words));
            });
        }
        if (draft.ledger().database().tookOver() == null) {
            seen.instances().stream()
                    .flatMap(instance -> instance.report().restoredAsOf().stream())
                    .forEach(time -> draft.amend(
                            ledger -> ledger.withDatabase(ledger.database().takingOverAt(time))));
        }
        Ledger.Identity known = draft.ledger().identity();
        // While promotion is blocked, holding the lock does not mean that an instance has taken over.
        String primary = seen.leader()
                .filter(leader -> known.primary() == null || seen.isPrimary(leader) || !LeaderElection.inDoubt(draft))
                .orElse(known.primary());
        if (known.primary() != null && !known.primary().equals(primary)) {
            boolean planned = SwitchoverOperation.promoting(draft);
            draft.announce(Occurrence.PrimaryChanged, primary + " has taken over from " + known.primary() + ".");
            draft.track(changes -> changes.withPrimaryChanges(count -> count.plusOne(planned)));
        }
        draft.amend(ledger -> ledger.withIdentity(new Ledger.Identity(
                seen.uid(), known.mayInitialize() && ledger.database().systemId() == null, primary)));
    }

    private static void noteVolume(PlanBuilder draft, String name) {
        if (draft.seen.instance(name).claim().isEmpty()) {
            draft.amend(name, member -> member.withProven(null));
        }
    }

    private static void noteAbsence(PlanBuilder draft, String name) {
        InstanceRecord member = draft.member(name);
        boolean absent = member.onTrial()
                && !member.stopped()
                && draft.seen.instance(name).pod().isEmpty();
        Long since = Objects.requireNonNullElse(
                member.absentSince(), draft.seen.now().getEpochSecond());
        draft.amend(name, before -> before.withAbsentSince(absent ? since : null));
    }

    private static void notePod(PlanBuilder draft, String name, Instance.Pod pod) {
        Ledger.Pins pins = draft.ledger().pins();
        HugePages pages = pod.shape().pages();
        boolean healthy = draft.seen.healthy(name);
        // Auto follows the primary's page size, so a size that a rollout is only trying is not pinned.
        PageSize size = pages != null && (draft.seen.isPrimary(name) || pins.pageSize() == null)
                ? pages.size()
                : pins.pageSize();

        String image = Objects.requireNonNullElse(pins.image(), pod.shape().image());
        draft.amend(ledger ->
                ledger.withPins(pins.withImage(image, pins.collations()).withPageSize(size)));
        if (pod.server() instanceof ServerState.Running server) {
            draft.amend(ledger -> ledger.withDatabase(ledger.database().openedBy(server.major())));
        }

        if (pod.server() instanceof ServerState.Running server && !draft.discards(name)) {
            // Withdraw any staged shape. If it is still this instance's turn, this reconcile stages it again. The shape
            // stays while the primary's pod waits for the pooler to pause, since that pod may be deleted at any moment.
            boolean pausing = draft.seen.patroni().busy()
                    && draft.seen.isLeader(name)
                    && draft.ledger().pooler().isPresent();
            draft.amend(
                    name,
                    member -> pausing || member.shape().runsAs(pod.shape()) ? member : member.withShape(pod.shape()));
            draft.amend(name, member -> healthy ? member.withProven(pod.shape()) : member);
            PatroniConfig config = draft.ledger().config();
            if (config != null) {
                draft.amend(ledger -> ledger.withConfig(config.with(
                        config.clusterWide(),
                        config.ceiling().max(server.clusterWide().capacity()))));
            }
        }
        if (pod.server() instanceof ServerState.Failing failing
                && failing.fault() == ServerState.Fault.PAGES_UNAVAILABLE) {
            draft.then(new Step.Reinspect(pod.node().orElseThrow(), pod.uid()));
        }
    }
}
