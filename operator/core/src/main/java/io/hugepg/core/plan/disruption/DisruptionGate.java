package io.hugepg.core.plan.disruption;

import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.plan.operation.RebuildOperation;
import io.hugepg.core.plan.slot.SlotMaintenance;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.Durability;
import io.hugepg.core.status.Progress;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;

/** The only ways in which a serving instance is disturbed. Each waits until all the other instances are sound. */
public final class DisruptionGate {
    public static final String ROLLING = "RollingOut";

    /** A replica replays all that it has before it takes writes. */
    private static final Bytes MOST_LAG = Bytes.mebi(256);

    private static final Duration TO_GAIN = Duration.ofMinutes(1);
    private static final Duration TO_CATCH_UP = Duration.ofMinutes(10);

    private DisruptionGate() {}

    /** Those that are not well first, then replicas, then the primary. */
    public static Comparator<String> order(Snapshot seen) {
        return Comparator.comparing(seen::leads).thenComparing(seen::healthy).thenComparing(Comparator.naturalOrder());
    }

    public static Optional<Progress> underWay(PlanBuilder draft) {
        return draft.seen.patroni().busy()
                ? Optional.of(waitingFor("Patroni to finish a switchover or a restart"))
                : Optional.empty();
    }

    /** Takes the next step toward an instance having a pod of this shape, which is known to fit. */
    public static Progress replace(PlanBuilder draft, String name, PodShape shape) {
        if (draft.seen.leads(name) && !alone(draft, name)) {
            return demote(draft, "its pod must be replaced");
        }
        return unlessUnsafe(draft, name, () -> {
            draft.amend(name, member -> member.withShape(shape));
            // The StatefulSet must have taken the shape first, or it would make the old pod again.
            if (draft.seen.instance(name).template().equals(Optional.of(shape))) {
                draft.then(new Step.ReplacePod(name, "the spec has changed" + inPlace(draft, name)));
            }
            return new Progress.Working(ROLLING, "Replacing the pod of " + name + ".");
        });
    }

    /** Restarts Postgres inside its pod. */
    public static Progress restart(PlanBuilder draft, String name, String why) {
        if (draft.seen.instance(name).running().stream()
                .noneMatch(server -> server.mark().equals(draft.config().mark()))) {
            return waitingFor(name + " to load the new settings");
        }
        return unlessUnsafe(draft, name, () -> {
            draft.then(new Step.Restart(name, why + inPlace(draft, name)));
            return new Progress.Working(ROLLING, "Restarting " + name + ".");
        });
    }

    /** Has the best replica take over, as a step of a rollout. */
    public static Progress demote(PlanBuilder draft, String why) {
        String primary = draft.seen.primary().orElseThrow();
        return unlessUnsafe(
                draft,
                primary,
                () -> successor(draft)
                        .map(replica -> handOver(draft, replica, why))
                        .or(() -> draft.members().stream()
                                .filter(name -> paused(draft, name))
                                .findFirst()
                                .map(name -> restart(draft, name, "its replay has paused")))
                        .orElse(waitingFor("a healthy replica, on a node that is not being drained, to take over from "
                                + primary)));
    }

    /** The regression lives in a cold buffer pool, so the replica is warmed first. */
    public static Progress handOver(PlanBuilder draft, String replica, String why) {
        String primary = draft.seen.primary().orElseThrow();
        if (worthWaiting(draft, replica)) {
            return waitingFor(replica + " to replay its WAL, as writes would wait for that");
        }
        Optional<Progress> slots = SlotMaintenance.beforeSwitchover(draft, replica);
        if (slots.isPresent()) {
            return slots.get();
        }
        if (draft.seen.patroni().warm().contains(replica)) {
            draft.steer(course -> course.withSuccessions(changes -> changes.withAsked(true)));
            draft.then(new Step.Switchover(primary, replica, why));
        } else {
            draft.then(new Step.Warm(primary, replica));
        }
        return new Progress.Working(
                "SwitchingOver", "Warming " + replica + " to take over from " + primary + ": " + why + ".");
    }

    /** The replica that is fit to take over and on the newest shape; the first by name, so that the choice is steady. */
    public static Optional<String> successor(PlanBuilder draft) {
        return draft.members().stream()
                .filter(name ->
                        !draft.seen.leads(name) && sound(draft, name) && !paused(draft, name) && !mustMove(draft, name))
                .min(Comparator.<String, Boolean>comparing(
                                name -> !draft.seen.slotsOutOfStep(name).isEmpty())
                        .thenComparing(name -> lag(draft, name) > MOST_LAG.value()));
    }

    /**
     * A replica pauses when it meets a primary's larger values, even ones that were lowered again since. It goes on streaming, but would shut down if promoted.
     */
    public static boolean paused(PlanBuilder draft, String name) {
        return draft.seen.instance(name).running().stream()
                .anyMatch(server -> server.role() instanceof ServerState.Replica replica && replica.paused());
    }

    /** A replica that does not gain on a busy primary will never be nearer than it is now. */
    private static boolean worthWaiting(PlanBuilder draft, String name) {
        long lag = lag(draft, name);
        if (lag <= MOST_LAG.value()) {
            return false;
        }
        boolean gains = lag < draft.note("lag of " + name, lag);
        return !draft.hasLasted("lag " + name, gains ? TO_CATCH_UP : TO_GAIN);
    }

    private static long lag(PlanBuilder draft, String name) {
        return draft.seen
                .primaryRole()
                .map(ServerState.Primary::wal)
                .map(wal -> wal.position() - wal.replayed().getOrDefault(name, 0L))
                .orElse(0L);
    }

    /** Whether its node is being drained, or its volume given up. */
    public static boolean mustMove(PlanBuilder draft, String name) {
        return RebuildOperation.doomed(draft, name)
                || draft.seen
                        .instance(name)
                        .placed()
                        .flatMap(Instance.Pod::node)
                        .flatMap(draft.seen.site()::node)
                        .filter(NodeView::draining)
                        .isPresent();
    }

    /** Whether it is healthy, and as durable as the cluster asks. */
    public static boolean sound(PlanBuilder draft, String name) {
        Snapshot seen = draft.seen;
        return seen.healthy(name)
                && (seen.leads(name)
                        || draft.config().durability() == Durability.ASYNCHRONOUS
                        || seen.synchronous(name));
    }

    public static boolean alone(PlanBuilder draft, String name) {
        return draft.members().stream().allMatch(other -> other.equals(name) || waitsForRoom(draft, other));
    }

    /** A new instance that has no node and no data is not down; a rollout may be what makes room for it. */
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
                .filter(other -> !other.equals(name) && !sound(draft, other) && !waitsForRoom(draft, other))
                .findFirst()
                .map(other -> waitingFor(other + " to be healthy and streaming"))
                .orElseGet(action);
    }

    public static Progress waitingFor(String what) {
        return new Progress.Working(ROLLING, "Waiting for " + what + ".");
    }

    private static String inPlace(PlanBuilder draft, String name) {
        return alone(draft, name) ? "; as the only instance, it restarts in place, and clients must reconnect" : "";
    }
}
