package io.hugepg.core.plan;

import io.hugepg.core.cluster.Requests;
import io.hugepg.core.cluster.Server;
import java.time.Duration;
import java.util.Optional;

/** Switchovers outside a rollout: on request, and away from a node that is being drained. */
final class Switchovers {
    /** A server that is only busy can miss a look or two. */
    private static final Duration TO_ANSWER = Duration.ofSeconds(20);

    private Switchovers() {}

    static Optional<Progress> next(Draft draft) {
        return draft.seen
                .primary()
                .filter(draft.members()::contains)
                .flatMap(primary -> requested(draft, primary).or(() -> evacuate(draft, primary)));
    }

    private static Optional<Progress> requested(Draft draft, String primary) {
        String request = draft.asked().switchover();
        if (request.isEmpty()) {
            return Optional.empty();
        }
        String name = Requests.instanceIn(request, draft.seen.name());
        Optional<String> refusal = refusal(draft, name);
        if (!name.equals(primary) && refusal.isEmpty()) {
            return Optional.of(Disruptions.handOver(draft, name, "it was asked for"));
        }
        if (!name.equals(primary) && SlotUpkeep.restarting(draft, name)) {
            return Optional.of(Disruptions.waitingFor(name + " to restart, and take over"));
        }
        if (!name.equals(primary) && busy(draft, name) && !draft.hasLasted("answer of " + name, TO_ANSWER)) {
            return Optional.of(Disruptions.waitingFor(name + " to answer, and take over"));
        }
        // A request that waited for its replica to heal would strike at a time that nobody chose.
        if (!name.equals(primary)) {
            draft.warn(
                    "SwitchoverRefused",
                    refusal.orElseThrow() + " To ask again, give " + Requests.SWITCHOVER
                            + " a new value, as INSTANCE@TOKEN.");
        }
        draft.steer(course -> course.withHandled(handled -> handled.withSwitchover(request)));
        return Optional.empty();
    }

    private static boolean busy(Draft draft, String name) {
        return draft.members().contains(name)
                && draft.seen.instance(name).placed().stream()
                        .anyMatch(pod -> pod.server() instanceof Server.Unreachable silent && silent.busy());
    }

    private static Optional<String> refusal(Draft draft, String name) {
        if (!draft.members().contains(name)) {
            return Optional.of(
                    Requests.quoted(name) + " is none of the instances: " + String.join(", ", draft.members()) + ".");
        }
        if (!Disruptions.sound(draft, name)) {
            return Optional.of(name + " is not a healthy, streaming replica.");
        }
        if (Disruptions.paused(draft, name)) {
            return Optional.of(name + " has paused its replay, and cannot take over until that resumes.");
        }

        return Disruptions.mustMove(draft, name)
                ? Optional.of(name + " is on a node that is being drained, or is being rebuilt.")
                : Optional.empty();
    }

    private static Optional<Progress> evacuate(Draft draft, String primary) {
        if (!Disruptions.mustMove(draft, primary)) {
            return Optional.empty();
        }
        String why = Rebuilds.doomed(draft, primary) ? "its volume is being deleted" : "its node is being drained";
        return Disruptions.successor(draft).map(replica -> Disruptions.handOver(draft, replica, why));
    }
}
