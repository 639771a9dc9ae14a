package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.UpgradeReport;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.text.Excerpt;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The phases of an upgrade in which nothing takes writes.
 *
 * <ol>
 *   <li>No replica may be promoted. The primary stops, and its next pod runs pg_upgrade beside the old data.
 *   <li>A replica is seen to have the last checkpoint, and all replicas stop.
 *   <li>The ledger takes the new system identifier, which tells the pod to put the new data in place.
 * </ol>
 *
 * <p>Before the last step, a failure goes back on the primary's own volume. After it, a failure is a rollback.
 */
record UpgradeWindow(PlanBuilder draft, VersionChange change, Optional<RolloutTarget> target) {
    private static final Duration BRIEFLY = Duration.ofSeconds(20);
    private static final Duration UNPLACED = Duration.ofSeconds(45);
    private static final Duration NOT_STARTING = Duration.ofMinutes(10);

    /** No instance has this name. */
    private static final String UNDECIDED = "unknown";

    Progress stop() {
        String name = change.primary();
        if (pod(change.fromImage()).isEmpty()) {
            return draft.member(name).shape().image().equals(change.toImage())
                    ? enter(change.state().in(UpgradeOperation.Phase.Upgrading))
                    : back("");
        }
        if (draft.seen.patroni().busy()) {
            // The pooler is being paused, and the pod may go at any moment.
            return enter(change.state());
        }
        Optional<PodShape> shape = target.flatMap(known -> known.otherVersion(draft)
                        .map(design -> PodLayout.of(draft, design, known.size(), List.of(name))))
                .filter(layout -> layout.fit() instanceof Fit.Fits)
                .map(layout -> layout.shape(name));
        if (shape.isEmpty()
                || !change.wanted(draft)
                || !draft.members().stream().allMatch(member -> DisruptionGate.inSync(draft, member))
                || !draft.seen.isPrimary(name)) {
            return back("");
        }
        if (!reserved()) {
            draft.then(new Step.ReserveLead(name));
            return enter(change.state());
        }
        Progress replacing = DisruptionGate.replace(draft, name, shape.get());
        return replacing instanceof Progress.Working held && held.reason() == Reason.TransactionsOpen
                ? held
                : enter(change.state());
    }

    Progress upgrade() {
        String name = change.primary();
        UpgradeReport report =
                pod(change.toImage()).map(pod -> pod.report().upgrade()).orElse(UpgradeReport.NOTHING);
        Optional<String> failure = Optional.ofNullable(report.failure()).or(() -> failure(report.checkpoint() == null));
        if (failure.isPresent() || !change.wanted(draft)) {
            return back(failure.orElse(""));
        }
        if (!reserved()
                || draft.seen.primary().filter(primary -> !primary.equals(name)).isPresent()
                || pod(change.fromImage()).isPresent()) {
            return back("The old version has started again meanwhile.");
        }
        draft.amend(name, member -> member.withStopped(false));
        if (change.kept().isEmpty()) {
            return Optional.ofNullable(report.checkpoint())
                    .map(this::keepAReplica)
                    .orElseGet(() -> enter(change.state()));
        }
        String systemId = report.systemId();
        if (!VersionChange.runOnly(draft, name) || systemId == null) {
            return enter(change.state());
        }
        Optional<String> gone = change.noWayBack(draft);
        if (gone.isPresent()) {
            return back(gone.get());
        }
        PodShape shape = pod(change.toImage()).orElseThrow().shape();
        VersionChange.replaceData(draft, name, systemId, change.toMajor(), change.toImage());
        draft.amend(name, member -> member.withShape(shape).withProven(shape));
        draft.amend(ledger -> ledger.withoutMember(change.kept()));
        return enter(change.state()
                .in(UpgradeOperation.Phase.Opening)
                .with(OperationState.SIZED_IMAGE, "")
                .with(VersionChange.STALE, draft.seen.token(ActionAnnotations.ROLLBACK)));
    }

    Progress open() {
        String name = change.primary();
        VersionChange.runOnly(draft, name);
        if (!draft.member(name).shape().image().equals(change.toImage())) {
            // A ledger that was rebuilt during a rollback has given it the old version.
            target.ifPresent(known -> draft.amend(
                    name,
                    member -> InstanceRecord.of(PodLayout.of(draft, known.interim(), known.size(), List.of(name))
                            .shape(name))));
        }
        if (draft.seen.isPrimary(name)) {
            if (change.state().detail(VersionChange.TO_SYSTEM).isEmpty()) {
                RebuildOperation.allBut(draft, name);
            }
            draft.then(new Step.Retire(change.kept()));
            draft.announce(Occurrence.Upgraded, name + " runs PostgreSQL " + change.toMajor() + ".");
            return enter(change.state()
                    .in(UpgradeOperation.Phase.KeepingRollback)
                    .with(OperationState.UPGRADED_IMAGE, "")
                    .with(OperationState.HOLDS_IMAGE, "")
                    .with(
                            VersionChange.TO_SYSTEM,
                            Objects.requireNonNull(draft.ledger().database().systemId())));
        }
        return failure(true)
                .filter(any -> change.state().detail(VersionChange.TO_SYSTEM).isEmpty())
                .or(() -> Optional.of("It was asked for.").filter(any -> change.rollbackAsked(draft)))
                .filter(any -> change.noWayBack(draft).isEmpty())
                .map(cause -> RollbackOperation.start(draft, change, cause))
                .orElseGet(() -> enter(change.state()));
    }

    Progress goBack() {
        String name = change.primary();
        Instance instance = draft.seen.instance(name);
        draft.members().forEach(member -> draft.amend(member, record -> record.withStopped(false)));
        Optional<PodShape> old = Stream.of(
                        draft.member(name).shape(), draft.member(name).proven())
                .filter(shape -> shape != null && shape.image().equals(change.fromImage()))
                .findFirst()
                .or(() -> target.map(known -> PodLayout.of(draft, known.interim(), known.size(), List.of(name))
                        .shape(name)));
        old.ifPresent(
                shape -> draft.amend(name, member -> member.withShape(shape).withProven(shape)));
        if (draft.seen.primary().isEmpty()
                && draft.seen.patroni().records().successor().equals(Optional.of(name))) {
            // A replica that was refused promotion has changed Patroni's record of who has every commit.
            draft.then(
                    silent() && draft.members().contains(change.kept())
                            ? new Step.NameSuccessor(change.kept(), true)
                            : new Step.ReserveLead(UNDECIDED));
            return enter(change.state());
        }
        if (old.isEmpty() || !instance.template().equals(old)) {
            return enter(change.state());
        }
        Optional<Instance.Pod> wrong = instance.pod()
                .filter(pod -> !pod.deleting() && !pod.shape().image().equals(change.fromImage()));
        if (wrong.isPresent()) {
            draft.then(
                    wrong.get().node().isPresent()
                            ? new Step.ReplacePod(name, "the upgrade goes back")
                            : new Step.DropPendingPod(name));
            return enter(change.state());
        }
        if (change.cause().isEmpty()) {
            // Nothing failed, so it begins again if it is still wanted.
            draft.end(change.state());
            return new Progress.Working(Reason.Upgrading, "The upgrade is put off.");
        }
        return enter(change.state()
                .in(UpgradeOperation.Phase.Failed)
                .with(OperationState.HOLDS_IMAGE, "")
                .with(OperationState.KEPT_INSTANCE, ""));
    }

    private Progress keepAReplica(long checkpoint) {
        Optional<String> whole = draft.members().stream()
                .filter(name -> !VolumeLoss.doomed(draft, name)
                        && draft.seen.instance(name).running().stream()
                                .anyMatch(server -> server.role() instanceof ServerState.Replica replica
                                        && replica.received() > checkpoint))
                .findFirst();
        if (whole.isPresent()) {
            VersionChange.runOnly(draft, change.primary());
            return enter(change.state().with(OperationState.KEPT_INSTANCE, whole.get()));
        }
        return draft.hasLasted("no way back", BRIEFLY)
                ? back("No replica has the primary's last WAL, so there would be no way back.")
                : enter(change.state());
    }

    /** pg_upgrade itself has no limit, and neither has the old pod's last checkpoint. */
    private Optional<String> failure(boolean starting) {
        String name = change.primary();
        Optional<Instance.Pod> pod = draft.seen.instance(name).pod();
        if ((silent() || VolumeLoss.doomed(draft, name)) && draft.hasLasted("lost " + name, BRIEFLY)) {
            return Optional.of("The node or the volume of " + name + " is gone.");
        }
        if (pod.flatMap(Instance.Pod::node).isEmpty()) {
            return Optional.of("The new pod of " + name
                            + pod.flatMap(Instance.Pod::unschedulable)
                                    .map(words -> " found no node (" + words + ").")
                                    .orElse(" could not be created."))
                    .filter(any -> draft.hasLasted("unplaced " + name, UNPLACED));
        }
        return pod.filter(placed -> !placed.deleting())
                .flatMap(placed -> placed.server() instanceof ServerState.Failing failing
                                && placed.age().compareTo(BRIEFLY) > 0
                        ? Optional.of(name + " cannot start: " + failing.cause())
                        : Optional.of(name + " did not start.")
                                .filter(any -> starting
                                        && draft.hasLasted(change.state().phase() + " " + placed.uid(), NOT_STARTING)));
    }

    private boolean silent() {
        return draft.seen.nodeOf(change.primary()).filter(node -> !node.ready()).isPresent();
    }

    private boolean reserved() {
        return !change.state().detail(VersionChange.STANZA).isEmpty()
                || draft.seen.patroni().records().successor().equals(Optional.of(change.primary()));
    }

    private Optional<Instance.Pod> pod(String image) {
        return draft.seen
                .instance(change.primary())
                .placed()
                .filter(pod -> pod.shape().image().equals(image));
    }

    private Progress back(String cause) {
        if (!cause.isEmpty()) {
            draft.warn(Reason.UpgradeFailed, Excerpt.message(cause));
        }
        OperationState next = change.state()
                .in(UpgradeOperation.Phase.GoingBack)
                .with(VersionChange.CAUSE, cause)
                .with(OperationState.SIZED_IMAGE, "")
                .with(OperationState.UPGRADED_IMAGE, "");
        return new UpgradeWindow(draft, new VersionChange(next), target).goBack();
    }

    private Progress enter(OperationState state) {
        draft.enter(state);
        return new Progress.Working(Reason.Upgrading, new UpgradeOperation().progress(draft.seen, state));
    }
}
