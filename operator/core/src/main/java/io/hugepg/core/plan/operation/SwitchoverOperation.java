package io.hugepg.core.plan.operation;

import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.slot.SlotMaintenance;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Progress;
import java.time.Duration;
import java.util.Optional;

/** Switchovers outside a rollout: on request, and away from a node that is being drained. */
public final class SwitchoverOperation {
    /** A server that is only busy can miss a look or two. */
    private static final Duration TO_ANSWER = Duration.ofSeconds(20);

    private SwitchoverOperation() {}

    public static Optional<Progress> next(PlanBuilder draft) {
        return draft.seen
                .primary()
                .filter(draft.members()::contains)
                .flatMap(primary -> requested(draft, primary).or(() -> evacuate(draft, primary)));
    }

    private static Optional<Progress> requested(PlanBuilder draft, String primary) {
        String request = draft.asked().switchover();
        if (request.isEmpty()) {
            return Optional.empty();
        }
        String name = ActionAnnotations.instanceIn(request, draft.seen.name());
        Optional<String> refusal = refusal(draft, name);
        if (!name.equals(primary) && refusal.isEmpty()) {
            return Optional.of(DisruptionGate.handOver(draft, name, "it was asked for"));
        }
        if (!name.equals(primary) && SlotMaintenance.restarting(draft, name)) {
            return Optional.of(DisruptionGate.waitingFor(name + " to restart, and take over"));
        }
        if (!name.equals(primary) && busy(draft, name) && !draft.hasLasted("answer of " + name, TO_ANSWER)) {
            return Optional.of(DisruptionGate.waitingFor(name + " to answer, and take over"));
        }
        // A request that waited for its replica to heal would strike at a time that nobody chose.
        if (!name.equals(primary)) {
            draft.warn(
                    "SwitchoverRefused",
                    refusal.orElseThrow() + " To ask again, give " + ActionAnnotations.SWITCHOVER
                            + " a new value, as INSTANCE@TOKEN.");
        }
        draft.steer(course -> course.withHandled(handled -> handled.withSwitchover(request)));
        return Optional.empty();
    }

    private static boolean busy(PlanBuilder draft, String name) {
        return draft.members().contains(name)
                && draft.seen.instance(name).placed().stream()
                        .anyMatch(pod -> pod.server() instanceof ServerState.Unreachable silent && silent.busy());
    }

    private static Optional<String> refusal(PlanBuilder draft, String name) {
        if (!draft.members().contains(name)) {
            return Optional.of(ActionAnnotations.quoted(name) + " is none of the instances: "
                    + String.join(", ", draft.members()) + ".");
        }
        if (!DisruptionGate.sound(draft, name)) {
            return Optional.of(name + " is not a healthy, streaming replica.");
        }
        if (DisruptionGate.paused(draft, name)) {
            return Optional.of(name + " has paused its replay, and cannot take over until that resumes.");
        }

        return DisruptionGate.mustMove(draft, name)
                ? Optional.of(name + " is on a node that is being drained, or is being rebuilt.")
                : Optional.empty();
    }

    private static Optional<Progress> evacuate(PlanBuilder draft, String primary) {
        if (!DisruptionGate.mustMove(draft, primary)) {
            return Optional.empty();
        }
        String why =
                RebuildOperation.doomed(draft, primary) ? "its volume is being deleted" : "its node is being drained";
        return DisruptionGate.successor(draft).map(replica -> DisruptionGate.handOver(draft, replica, why));
    }
}
