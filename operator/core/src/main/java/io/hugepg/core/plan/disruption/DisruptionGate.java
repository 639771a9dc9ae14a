package io.hugepg.core.plan.disruption;

import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;

/** Replaces or restarts a serving instance, and only while all the other instances are healthy. */
public final class DisruptionGate {

    private DisruptionGate() {}

    /** Orders unhealthy instances first, then replicas, then the primary. */
    public static Comparator<String> order(Snapshot seen) {
        return Comparator.comparing(seen::isPrimary)
                .thenComparing(seen::healthy)
                .thenComparing(Comparator.naturalOrder());
    }

    public static Optional<Progress> underWay(PlanBuilder draft) {
        return draft.seen.patroni().busy()
                ? Optional.of(waitingFor("Patroni to finish a switchover or a restart"))
                : Optional.empty();
    }

    /**
     * Takes the next step toward replacing the pod of a replica, or of the only instance. The shape must be known to
     * fit.
     */
    public static Progress replace(PlanBuilder draft, String name, PodShape shape) {
        return unlessUnsafe(draft, name, () -> {
            draft.amend(name, member -> member.withShape(shape));
            // The StatefulSet must have the new template first, or it would recreate the old pod.
            Optional<Progress> wait = draft.seen.instance(name).template().equals(Optional.of(shape))
                    ? Pauses.plan(
                            draft,
                            name,
                            pause -> new Step.ReplacePod(name, "the spec has changed" + inPlace(draft, name), pause))
                    : Optional.empty();
            return wait.orElse(new Progress.Working(Reason.RollingOut, "Replacing the pod of " + name + "."));
        });
    }

    /** Restarts Postgres inside its pod. */
    public static Progress restart(PlanBuilder draft, String name, String why) {
        if (draft.seen.instance(name).running().stream()
                .noneMatch(server -> server.mark().equals(draft.config().mark()))) {
            return waitingFor(name + " to load the new settings");
        }
        return unlessUnsafe(
                draft,
                name,
                () -> Pauses.plan(draft, name, pause -> new Step.Restart(name, why + inPlace(draft, name), pause))
                        .orElse(new Progress.Working(Reason.RollingOut, "Restarting " + name + ".")));
    }

    /**
     * Whether its replay is paused. A replica pauses when the WAL shows larger settings on the primary, even if they
     * were lowered again since. It goes on streaming, but would shut down if promoted.
     */
    public static boolean paused(PlanBuilder draft, String name) {
        return draft.seen.instance(name).running().stream()
                .anyMatch(server -> server.role() instanceof ServerState.Replica replica && replica.paused());
    }

    /** Whether its node is being drained, or its volume is gone or being deleted. */
    public static boolean mustMove(PlanBuilder draft, String name) {
        return VolumeLoss.doomed(draft, name)
                || draft.seen
                        .instance(name)
                        .placed()
                        .flatMap(Instance.Pod::node)
                        .flatMap(draft.seen.site()::node)
                        .filter(NodeView::draining)
                        .isPresent();
    }

    /** Whether it is healthy and, if it is a replica in a synchronous cluster, also synchronous. */
    public static boolean inSync(PlanBuilder draft, String name) {
        Snapshot seen = draft.seen;
        return seen.healthy(name) && (seen.isPrimary(name) || !draft.config().synchronous() || seen.synchronous(name));
    }

    public static boolean alone(PlanBuilder draft, String name) {
        return draft.members().stream().allMatch(other -> other.equals(name) || waitsForRoom(draft, other));
    }

    /**
     * Whether it is a new instance with no node and no data. It does not count as down, as a rollout may make room for
     * it.
     */
    public static boolean waitsForRoom(PlanBuilder draft, String name) {
        Instance instance = draft.seen.instance(name);
        return draft.newcomersLackRoom
                && draft.member(name).proven() == null
                && instance.claim().filter(Instance.Claim::bound).isEmpty()
                && instance.pod()
                        .filter(pod ->
                                pod.node().isEmpty() && pod.unschedulable().isPresent())
                        .isPresent();
    }

    public static Progress unlessUnsafe(PlanBuilder draft, String name, Supplier<Progress> action) {
        if (draft.seen.instance(name).running().isEmpty()) {
            return waitingFor(name + " to run");
        }
        if (draft.seen.primary().isEmpty()) {
            return waitingFor("a primary");
        }
        return draft.members().stream()
                .filter(other -> !other.equals(name) && !inSync(draft, other) && !waitsForRoom(draft, other))
                .findFirst()
                .map(other -> waitingFor(other + " to be healthy and streaming"))
                .orElseGet(action);
    }

    public static Progress waitingFor(String what) {
        return new Progress.Working(Reason.RollingOut, "Waiting for " + what + ".");
    }

    private static String inPlace(PlanBuilder draft, String name) {
        return alone(draft, name)
                ? "; as the only instance, it restarts in place, and "
                        + (draft.ledger().pooler().isPresent() ? "direct " : "") + "clients must reconnect"
                : "";
    }
}
