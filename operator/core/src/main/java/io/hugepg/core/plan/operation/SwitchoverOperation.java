package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.disruption.Pauses;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.slot.SlotMaintenance;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.Warming;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import io.hugepg.core.text.Digest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Has a replica take over: on request, for a drain, or as a step of a rollout. Until Patroni is asked, the operation
 * ends when its cause does, so an uncordon or a reverted spec cancels it.
 */
public final class SwitchoverOperation implements Operation {
    enum Phase {
        CatchingUp,
        CopyingSlots,
        Warming,
        Pausing,
        Promoting
    }

    static final String KIND = "Switchover";
    private static final String FROM = "from";
    private static final String WHY = "why";
    private static final String REQUEST = "request";

    /** A busy server may fail to answer for a reconcile or two. */
    private static final Duration TO_ANSWER = Duration.ofSeconds(20);

    SwitchoverOperation() {}

    /** Has the best replica take over, once all replicas are healthy. */
    public static Progress demote(PlanBuilder draft, String why) {
        String primary = draft.seen.primary().orElseThrow();
        if (!draft.allows(StandingRule.SWITCHING_OVER)) {
            return DisruptionGate.waitingFor("the operation under way to allow a switchover");
        }
        return DisruptionGate.unlessUnsafe(
                draft,
                primary,
                () -> SwitchoverCandidates.best(draft)
                        .map(replica -> handOver(draft, replica, why, ""))
                        .or(() -> draft.members().stream()
                                .filter(name -> DisruptionGate.paused(draft, name))
                                .findFirst()
                                .map(name -> DisruptionGate.restart(draft, name, "its replay has paused")))
                        .orElse(DisruptionGate.waitingFor(
                                "a healthy replica, on a node that is not being drained, to take over from "
                                        + primary)));
    }

    /** Whether Patroni has been asked to switch over, so that a new primary is not counted as a failover. */
    public static boolean promoting(PlanBuilder draft) {
        return draft.ledger().operations().states().stream()
                .anyMatch(state -> state.kind().equals(KIND) && state.isIn(Phase.Promoting));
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
    public Optional<StandingRule> rule() {
        return Optional.of(StandingRule.SWITCHING_OVER);
    }

    /** No volume may be deleted while the roles change. */
    @Override
    public Set<StandingRule> suspends(OperationState state) {
        return state.isIn(Phase.Promoting) ? Set.of(StandingRule.REBUILDING) : Set.of();
    }

    @Override
    public Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target) {
        return draft.seen
                .primary()
                .filter(draft.members()::contains)
                .flatMap(primary -> requested(draft, primary).or(() -> evacuate(draft, primary)));
    }

    @Override
    public Optional<OperationState> review(PlanBuilder draft, OperationState state) {
        Snapshot seen = draft.seen;
        boolean done = seen.leader()
                .filter(leader -> !leader.equals(state.detail(FROM)))
                .isPresent();
        // A failed switchover must end, or a later failover would be counted as planned.
        boolean failed = (seen.primary().isPresent() && !seen.patroni().busy())
                || seen.instance(state.instance()).pod().isEmpty();
        return Optional.of(state).filter(any -> state.isIn(Phase.Promoting) && !done && !failed);
    }

    /** A rebuilt ledger counts every annotation as handled, which would drop the request for this switchover. */
    @Override
    public void resume(PlanBuilder draft, OperationState state) {
        if (state.detail(REQUEST).equals(Digest.of(draft.seen.requests().switchover()))) {
            draft.track(ChangeState::withSwitchoverUnhandled);
        }
    }

    @Override
    public String progress(Snapshot seen, OperationState state) {
        String replica = state.instance();
        String doing = switch (Phase.valueOf(state.phase())) {
            case CatchingUp -> "has " + (SwitchoverCandidates.lag(seen, replica) >> 20) + " MiB of WAL left to replay";
            case CopyingSlots ->
                "has " + seen.slotsOutOfStep(replica).size() + " of "
                        + seen.userSlots().size() + " replication slots left to copy";
            case Warming -> "is loading the primary's hot blocks";
            case Pausing -> "waits for the pooler's open transactions";
            case Promoting -> "is being promoted";
        };
        return replica + " " + doing + ", to take over from " + state.detail(FROM) + ": " + state.detail(WHY) + ".";
    }

    /**
     * Enters the first phase that still has work. The replica is warmed because a cold buffer pool is what triggers the
     * preemption regression.
     */
    private static Progress handOver(PlanBuilder draft, String replica, String why, String request) {
        String primary = draft.seen.primary().orElseThrow();
        OperationState state = new SwitchoverOperation()
                .state(Phase.CatchingUp, replica, Map.of(FROM, primary, WHY, why, REQUEST, request));
        if (SwitchoverCandidates.shouldCatchUp(draft, replica)) {
            draft.enter(state);
            return DisruptionGate.waitingFor(replica + " to replay its WAL, as writes would wait for that");
        }
        Optional<Progress> slots = SlotMaintenance.beforeSwitchover(draft, replica);
        if (slots.isPresent()) {
            draft.enter(state.in(Phase.CopyingSlots));
            return slots.get();
        }
        Progress switching = new Progress.Working(
                Reason.SwitchingOver, "Warming " + replica + " to take over from " + primary + ": " + why + ".");
        if (!draft.seen.patroni().warm().contains(replica) && !draft.seen.follows()) {
            draft.enter(state.in(Phase.Warming));
            draft.then(new Step.Warm(primary, replica));
            return switching;
        }
        Optional<Progress> wait =
                Pauses.plan(draft, primary, pause -> new Step.Switchover(primary, replica, why, pause));
        draft.enter(state.in(wait.isPresent() ? Phase.Pausing : Phase.Promoting));
        return wait.orElse(switching);
    }

    private static Optional<Progress> requested(PlanBuilder draft, String primary) {
        String request = draft.asked().switchover();
        if (request.isEmpty()) {
            return Optional.empty();
        }
        String name = ActionAnnotations.instanceIn(request, draft.seen.name());
        if (!name.equals(primary)) {
            Optional<String> refusal = SwitchoverCandidates.refusal(draft, name);
            if (refusal.isEmpty()) {
                return Optional.of(handOver(draft, name, "it was asked for", Digest.of(request)));
            }
            if (SlotMaintenance.restarting(draft, name)) {
                return Optional.of(DisruptionGate.waitingFor(name + " to restart, and take over"));
            }
            if (busy(draft, name) && !draft.hasLasted("answer of " + name, TO_ANSWER)) {
                return Optional.of(DisruptionGate.waitingFor(name + " to answer, and take over"));
            }
            // If the request waited for the replica to recover, the switchover would come at a time that nobody chose.
            draft.warn(
                    Occurrence.SwitchoverRefused,
                    refusal.get() + " To ask again, give " + ActionAnnotations.SWITCHOVER
                            + " a new value, as INSTANCE@TOKEN.");
        }
        draft.track(changes -> changes.withHandled(handled -> handled.withSwitchover(request)));
        return Optional.empty();
    }

    private static boolean busy(PlanBuilder draft, String name) {
        return draft.members().contains(name)
                && draft.seen.instance(name).placed().stream()
                        .anyMatch(pod -> pod.server() instanceof ServerState.Unreachable silent && silent.busy());
    }

    private static Optional<Progress> evacuate(PlanBuilder draft, String primary) {
        if (!DisruptionGate.mustMove(draft, primary)) {
            return Optional.empty();
        }
        String why = VolumeLoss.doomed(draft, primary) ? "its volume is being deleted" : "its node is being drained";
        return SwitchoverCandidates.best(draft).map(replica -> handOver(draft, replica, why, ""));
    }
}
