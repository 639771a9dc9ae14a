package io.hugepg.core.plan.rollout;

import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.operation.SwitchoverOperation;
import io.hugepg.core.plan.scaling.NewInstances;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves the settings that Patroni holds for the whole cluster, some of which size shared memory.
 *
 * <p>A primary restarts with the configured values. A replica restarts with the larger of those and the ones in its
 * {@code pg_control}, which follow the primary through the WAL, and it cannot replay a primary's larger values. So:
 *
 * <ol>
 *   <li>Every pod grows to cover the new values. Only then are they configured.
 *   <li>What went up takes effect on the replicas first.
 *   <li>What went down takes effect on the primary first, and on a replica once it has replayed that.
 *   <li>The ceiling falls when all run on the new values. Only then do pods shrink.
 * </ol>
 */
public final class SettingsChange {
    private static final String WHY = "a cluster-wide setting has changed";

    private SettingsChange() {}

    /** Takes the next step, or returns empty when the change is complete. */
    static Optional<Progress> next(PlanBuilder draft, ClusterWide wanted) {
        PatroniConfig config = draft.config();
        if (!config.clusterWide().equals(wanted)) {
            return Optional.of(configure(draft, wanted));
        }
        boolean lowering = !config.ceiling().equals(wanted.capacity());
        if (lowering && NewInstances.blank(draft)) {
            return Optional.of(lowerCeiling(draft));
        }
        if (!lowering && draft.members().stream().noneMatch(name -> runs(draft, name, now -> !now.equals(wanted)))) {
            return Optional.empty();
        }
        return Optional.of(draft.seen
                .primary()
                .map(primary -> restart(draft, wanted, primary))
                .orElse(DisruptionGate.waitingFor("a primary")));
    }

    /**
     * Reloads servers with stale settings. Patroni drops a change that arrives while Postgres is starting or has just
     * died, and never retries it.
     */
    public static void reloadStale(PlanBuilder draft) {
        if (!draft.ledger().accepted()) {
            return;
        }
        String mark = draft.config().mark();
        draft.members().stream()
                .filter(name -> draft.seen
                        .instance(name)
                        .running()
                        .filter(server -> !server.mark().equals(mark))
                        .isPresent())
                .forEach(name -> draft.then(new Step.Reload(name, mark)));
    }

    /**
     * Larger settings to come, for which standbys grow their pods while this cluster grows its own. The notice stays until
     * the primary runs with them, because a standby would stop at the first WAL of a server that takes over unannounced.
     */
    static Optional<String> notice(PlanBuilder draft, Capacity wanted) {
        PatroniConfig config = draft.config();
        if (!config.clusterWide().capacity().covers(wanted)) {
            return Optional.of(wanted.max(config.ceiling()).parameters().entrySet().stream()
                    .map(Object::toString)
                    .collect(Collectors.joining(" ")));
        }
        boolean inForce = draft.seen
                .primary()
                .filter(name -> runs(draft, name, now -> now.capacity().covers(config.ceiling())))
                .isPresent();
        return inForce
                ? Optional.empty()
                : Optional.ofNullable(config.reloadable().get(PatroniConfig.NOTICE));
    }

    private static Progress configure(PlanBuilder draft, ClusterWide wanted) {
        Optional<String> small = draft.members().stream()
                .filter(name -> !covers(draft, name, wanted.capacity()))
                .findFirst();
        if (small.isPresent()) {
            return DisruptionGate.waitingFor(small.get() + " to run in a pod that has room for the new settings");
        }
        PatroniConfig old = draft.config();
        draft.amend(ledger -> ledger.withConfig(old.with(wanted, old.ceiling().max(wanted.capacity()))));
        return new Progress.Working(Reason.RollingOut, "Giving Patroni the new cluster-wide settings.");
    }

    /** Whether every shape that the instance has, or could fall back to, is large enough. */
    private static boolean covers(PlanBuilder draft, String name, Capacity capacity) {
        InstanceRecord member = draft.member(name);
        Instance instance = draft.seen.instance(name);
        // A lower value is safe in any pod. For a higher one, the StatefulSet must be seen to have the larger shape.
        return draft.config().ceiling().covers(capacity)
                || (instance.template().isPresent()
                        && Stream.of(
                                        Optional.of(member.shape()),
                                        Optional.ofNullable(member.proven()),
                                        instance.template(),
                                        instance.pod().map(Instance.Pod::shape))
                                .flatMap(Optional::stream)
                                .allMatch(shape -> shape.sizedFor().covers(capacity)));
    }

    private static Progress restart(PlanBuilder draft, ClusterWide wanted, String primary) {
        List<String> replicas = draft.members().stream()
                .filter(name -> !name.equals(primary))
                .sorted(DisruptionGate.order(draft.seen))
                .toList();
        Optional<String> behind = replicas.stream()
                .filter(name -> runs(draft, name, now -> !now.reaches(wanted)) || DisruptionGate.paused(draft, name))
                .findFirst();
        if (behind.isPresent()) {
            return DisruptionGate.restart(draft, behind.get(), WHY);
        }
        if (runs(draft, primary, now -> !wanted.capacity().covers(now.capacity()))) {
            // No replica can go below its primary, so a switchover would lower nothing.
            return DisruptionGate.restart(draft, primary, "a lower cluster-wide setting must reach the primary first");
        }
        if (runs(draft, primary, now -> !now.equals(wanted))) {
            return DisruptionGate.alone(draft, primary)
                    ? DisruptionGate.restart(draft, primary, WHY)
                    : SwitchoverOperation.demote(draft, WHY);
        }
        return finishLowering(draft, wanted, replicas);
    }

    private static Progress finishLowering(PlanBuilder draft, ClusterWide wanted, List<String> replicas) {
        ServerState.Primary primary = draft.seen.primaryRole().orElseThrow();
        long milestone = milestone(draft, primary.wal(), wanted.capacity());
        for (String name : replicas) {
            if (DisruptionGate.waitsForRoom(draft, name)) {
                continue;
            }
            if (draft.seen.instance(name).running().isEmpty()
                    || primary.wal().replayed().getOrDefault(name, -1L) < milestone) {
                return DisruptionGate.waitingFor(name + " to replay the primary's new settings");
            }
            if (runs(draft, name, now -> !now.equals(wanted))) {
                return DisruptionGate.restart(draft, name, WHY);
            }
        }
        return lowerCeiling(draft);
    }

    private static long milestone(PlanBuilder draft, ServerState.Wal wal, Capacity capacity) {
        ChangeState.Milestone known = draft.ledger().changes().milestone();
        if (known != null && known.term().equals(wal.term()) && known.capacity().equals(capacity)) {
            return known.position();
        }
        draft.track(changes -> changes.withMilestone(new ChangeState.Milestone(wal.term(), capacity, wal.position())));
        return wal.position();
    }

    private static Progress lowerCeiling(PlanBuilder draft) {
        PatroniConfig old = draft.config();
        draft.amend(ledger ->
                ledger.withConfig(old.with(old.clusterWide(), old.clusterWide().capacity())));
        draft.track(changes -> changes.withMilestone(null));
        return new Progress.Working(Reason.RollingOut, "The lower settings are in force, so the pods can shrink.");
    }

    private static boolean runs(PlanBuilder draft, String name, Predicate<ClusterWide> test) {
        return draft.seen
                .instance(name)
                .running()
                .map(ServerState.Running::clusterWide)
                .filter(test)
                .isPresent();
    }
}
