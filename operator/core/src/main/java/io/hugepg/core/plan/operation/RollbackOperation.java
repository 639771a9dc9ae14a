package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.goal.ShapeFactory;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.text.Excerpt;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Goes back from a major upgrade, to the replica that was kept or to the last backup. What was written since is dropped. */
final class RollbackOperation implements Operation {
    enum Phase {
        Preparing,
        Stopping,
        Opening,
        RolledBack
    }

    static final String KIND = "Rollback";

    /** Begins one for the annotation, on top of the upgrade. */
    static Optional<Progress> ask(PlanBuilder draft, VersionChange upgrade) {
        Optional<String> gone = upgrade.noWayBack(draft);
        if (gone.isPresent()) {
            // If the request waited for a way back, the writes would be dropped at a time that nobody chose.
            draft.enter(upgrade.state().with(VersionChange.STALE, draft.seen.token(ActionAnnotations.ROLLBACK)));
            draft.warn(Occurrence.RollbackRefused, "There is no way back. " + gone.get());
            return Optional.empty();
        }
        return Optional.of(enter(draft, after(upgrade, Phase.Preparing)));
    }

    /** Takes the upgrade's place. */
    static Progress start(PlanBuilder draft, VersionChange upgrade, String cause) {
        draft.ledger().operations().ofKind(UpgradeOperation.KIND).ifPresent(draft::end);
        draft.warn(
                Reason.RollingBack, Excerpt.message("Going back to PostgreSQL " + upgrade.fromMajor() + ". " + cause));
        return enter(draft, after(upgrade, Phase.Stopping).with(VersionChange.CAUSE, cause));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Enum<?>> phases() {
        return List.of(Phase.values());
    }

    @Override
    public Set<StandingRule> suspends(OperationState state) {
        return switch (Phase.valueOf(state.phase())) {
            case Preparing, RolledBack -> Set.of();
            case Stopping -> Set.of(StandingRule.ROLLING_OUT);
            case Opening -> Set.of(StandingRule.ROLLING_OUT, StandingRule.ADMITTING_CLIENTS);
        };
    }

    /** Only an upgrade begins one, so an annotation that is seen here has come too late. */
    @Override
    public Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target) {
        String token = draft.seen.token(ActionAnnotations.ROLLBACK);
        if (!token.isEmpty()) {
            draft.warnOnce(
                    "rollback " + token,
                    Occurrence.RollbackRefused,
                    "There is no upgrade to go back from, so " + ActionAnnotations.ROLLBACK
                            + " does nothing. Remove it.");
        }
        return Optional.empty();
    }

    @Override
    public Optional<OperationState> review(PlanBuilder draft, OperationState state) {
        VersionChange change = new VersionChange(state);
        return Optional.of(state).filter(any -> switch (Phase.valueOf(state.phase())) {
            case Preparing ->
                change.rollbackAsked(draft)
                        && (!draft.ledger().accepted()
                                || change.noWayBack(draft).isEmpty());
            case Stopping, Opening -> true;
            case RolledBack -> change.wanted(draft);
        });
    }

    @Override
    public Optional<Progress> advance(PlanBuilder draft, OperationState state, Optional<RolloutTarget> target) {
        VersionChange change = new VersionChange(state);
        return switch (Phase.valueOf(state.phase())) {
            case Preparing -> target.flatMap(known -> prepare(draft, change, known));
            case Stopping -> Optional.of(stop(draft, change));
            case Opening -> Optional.of(open(draft, change, target));
            case RolledBack -> Optional.empty();
        };
    }

    @Override
    public Optional<Progress> standing(Snapshot seen, OperationState state) {
        String words = progress(seen, state);
        return Optional.of(
                state.isIn(Phase.RolledBack)
                        ? new Progress.Stalled(Reason.RolledBack, words)
                        : new Progress.Blocked(Reason.RollingBack, words));
    }

    @Override
    public String progress(Snapshot seen, OperationState state) {
        VersionChange change = new VersionChange(state);
        String version = "PostgreSQL " + change.fromMajor();
        return switch (Phase.valueOf(state.phase())) {
            case Preparing -> ("The rollback to " + version + " has stopped nothing yet. " + change.cause()).strip();
            case Stopping -> "Stopping every instance, to go back to " + version + ".";
            case Opening ->
                change.kept() + " is starting on " + version
                        + seen.instance(change.kept())
                                .placed()
                                .map(Instance.Pod::server)
                                .map(server -> server instanceof ServerState.Starting starting
                                        ? ": " + starting.activity()
                                        : "")
                                .orElse("")
                        + ".";
            case RolledBack ->
                "The cluster is back on " + version + ", as it was before the upgrade. " + change.cause()
                        + change.whatNext();
        };
    }

    private static Optional<Progress> prepare(PlanBuilder draft, VersionChange change, RolloutTarget target) {
        Optional<ShapeFactory> factory = target.otherVersion(draft);
        if (factory.isEmpty()) {
            return Optional.empty();
        }
        if (PodLayout.alone(draft, factory.get(), target.size(), change.kept()).fit() instanceof Fit.Short lacking
                && !lacking.withinReach()) {
            draft.enter(change.state()
                    .with(
                            VersionChange.CAUSE,
                            change.kept() + " would not fit. "
                                    + lacking.shortage().explain(Optional.empty())));
            return Optional.empty();
        }
        return Optional.of(start(draft, change, "It was asked for."));
    }

    private static Progress stop(PlanBuilder draft, VersionChange change) {
        OperationState state = change.state();
        draft.amend(ledger -> ledger.withoutMember(change.kept()));
        if (draft.seen.patroni().records().successor().isEmpty()) {
            // No replica may take over while they stop, as a rollback that is called off returns to the last primary.
            draft.then(new Step.ReserveLead(change.kept()));
            return enter(draft, state);
        }
        if (!VersionChange.runOnly(draft, "")) {
            return enter(draft, state);
        }
        String last = Objects.requireNonNullElse(draft.ledger().identity().primary(), change.primary());
        VersionChange.replaceData(
                draft, change.kept(), state.detail(VersionChange.FROM_SYSTEM), change.fromMajor(), change.fromImage());
        // A replica starts with the values in its pg_control if those are larger.
        PatroniConfig config = draft.config();
        draft.amend(ledger -> ledger.withConfig(
                config.with(config.clusterWide(), config.ceiling().max(change.capacity()))));
        return enter(
                draft,
                state.in(Phase.Opening)
                        .with(VersionChange.PRIMARY, last)
                        .with(OperationState.SIZED_IMAGE, "")
                        .with(OperationState.RESTORED_STANZA, state.detail(VersionChange.STANZA)));
    }

    private static Progress open(PlanBuilder draft, VersionChange change, Optional<RolloutTarget> target) {
        String name = change.kept();
        boolean pointless =
                !change.rollbackAsked(draft) || change.noWayBack(draft).isPresent();
        if (pointless && !change.state().detail(VersionChange.TO_SYSTEM).isEmpty()) {
            return cancel(draft, change);
        }
        if (draft.seen.instance(name).placed().isEmpty() || !draft.members().contains(name)) {
            target.map(known -> PodLayout.of(draft, known.interim(), known.size(), List.of(name))
                            .shape(name))
                    .ifPresent(shape -> draft.amend(ledger -> ledger.withMember(name, InstanceRecord.of(shape))));
        }
        VersionChange.runOnly(draft, name);
        if (!draft.members().contains(name)) {
            return new Progress.Blocked(
                    Reason.RollingBack,
                    name + " starts once PostgreSQL " + change.fromMajor() + " has accepted and sized the spec.");
        }
        if (!draft.seen.isPrimary(name)) {

            return enter(draft, change.state());
        }
        RebuildOperation.allBut(draft, name);
        return enter(
                draft,
                change.state()
                        .in(Phase.RolledBack)
                        .with(OperationState.RESTORED_STANZA, "")
                        .with(OperationState.HOLDS_IMAGE, "")
                        .with(OperationState.KEPT_INSTANCE, ""));
    }

    /** The upgraded volumes are whole until the old version has admitted clients, so a way back that does not work can be given up. */
    private static Progress cancel(PlanBuilder draft, VersionChange change) {
        OperationState state = change.state();
        if (!VersionChange.runOnly(draft, "")) {
            return enter(draft, state);
        }
        VersionChange.replaceData(
                draft, change.primary(), state.detail(VersionChange.TO_SYSTEM), change.toMajor(), change.toImage());
        draft.amend(ledger -> ledger.withoutMember(change.kept()));
        draft.end(state);
        draft.enter(new UpgradeOperation()
                .state(UpgradeOperation.Phase.Opening, "", state.details())
                .with(OperationState.RESTORED_STANZA, ""));
        return new Progress.Working(Reason.Upgrading, "The rollback is called off.");
    }

    private static OperationState after(VersionChange upgrade, Phase phase) {
        return new RollbackOperation()
                .state(phase, "", upgrade.state().details())
                .with(OperationState.SIZED_IMAGE, upgrade.fromImage())
                .with(OperationState.HOLDS_IMAGE, "yes")
                .with(OperationState.UPGRADED_IMAGE, "");
    }

    private static Progress enter(PlanBuilder draft, OperationState state) {
        draft.enter(state);
        return new Progress.Working(Reason.RollingBack, new RollbackOperation().progress(draft.seen, state));
    }
}
