package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.ChangeState;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.PodReport;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.failover.LeaderElection;
import io.hugepg.core.plan.goal.PodLayout;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.volume.VolumeLoss;
import io.hugepg.core.spec.ActionAnnotations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Decides whether an instance may be rebuilt. A rebuild reads all of the primary's data, so it is the last resort. */
final class RebuildPolicy {
    /** How long a fault must last, since Patroni may still fix it with a rewind. */
    private static final Duration CONFIRMED = Duration.ofSeconds(20);

    private static final Duration STORE_AWAY = Duration.ofMinutes(10);
    private static final Duration SILENT_NODE = Duration.ofMinutes(30);
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(6);
    private static final Duration FORGIVEN = Duration.ofMinutes(30);

    /** A primary that has not renewed its lock for this long may already have been replaced. */
    private static final Duration LOCK = Duration.ofMinutes(1);

    private RebuildPolicy() {}

    /** The reason to rebuild the instance now, or empty if there is none. */
    static Optional<String> due(PlanBuilder draft, String name, Optional<RolloutTarget> target) {
        InstanceRecord.Attempts earlier = draft.member(name).rebuilds();
        if (earlier != null && draft.seen.healthy(name) && hasPassed(draft, earlier, FORGIVEN)) {
            draft.amend(name, member -> member.withRebuilds(null));
        }
        return Optional.of(name)
                .filter(any -> draft.seen
                                .instance(name)
                                .claim()
                                .filter(Instance.Claim::bound)
                                .isPresent()
                        && dispensable(draft, name))
                .flatMap(any -> cause(draft, name, target))
                .filter(any -> earlier == null || hasPassed(draft, earlier, pause(earlier)))
                .filter(any ->
                        draft.members().stream().noneMatch(other -> !other.equals(name) && beingRebuilt(draft, other)));
    }

    static void count(PlanBuilder draft, String name) {
        InstanceRecord.Attempts earlier = draft.member(name).rebuilds();
        draft.amend(
                name,
                member -> member.withRebuilds(new InstanceRecord.Attempts(
                        earlier == null ? 1 : earlier.count() + 1,
                        draft.seen.now().getEpochSecond())));
    }

    /** Whether the primary is known to have every acknowledged commit, and no failover would count on this copy. */
    private static boolean dispensable(PlanBuilder draft, String name) {
        PatroniView patroni = draft.seen.patroni();
        return VolumeLoss.anotherLeadsForGood(draft, name)
                && !LeaderElection.inDoubt(draft)
                && (draft.seen.follows() || !patroni.voters().contains(name))
                && patroni.renewed()
                        .filter(time -> time.plus(LOCK).isAfter(draft.seen.now()))
                        .isPresent();
    }

    private static Optional<String> cause(PlanBuilder draft, String name, Optional<RolloutTarget> target) {
        Instance instance = draft.seen.instance(name);
        if (draft.seen.forked(name)) {
            return Optional.of("its history has forked from the primary's where no rewind can find it");
        }
        if (draft.seen.nodeOf(name).filter(node -> !node.ready()).isPresent()) {
            return Optional.of("its node has been silent for " + SILENT_NODE.toMinutes() + " minutes")
                    .filter(any -> draft.hasLasted("silent " + name, SILENT_NODE))
                    .filter(any -> target.filter(
                                    known -> PodLayout.onNewVolume(draft, known.interim(), known.size(), name)
                                                    .fit()
                                            instanceof Fit.Fits)
                            .isPresent());
        }
        if (draft.seen.healthy(name) || instance.placed().isEmpty()) {
            return Optional.empty();
        }
        // Patroni keeps restarting it, so the note must survive the moments when it seems to be starting.
        String damaged = "damaged " + name;
        if (draft.ledger().changes().noted().containsKey(damaged)) {
            draft.note(damaged, 0);
        }
        if (instance.placed().orElseThrow().server() instanceof ServerState.Failing failing) {
            boolean data = failing.fault() == ServerState.Fault.DAMAGED
                    || (failing.fault() == ServerState.Fault.RECOVERY_FAILED
                            && !draft.member(name).onTrial());
            return Optional.of("its data cannot be started (" + failing.cause() + ")")
                    .filter(any -> data && draft.hasLasted(damaged, CONFIRMED));
        }
        return instance.report()
                .stuck()
                .filter(stuck -> draft.hasLasted(
                        stuck + " " + name, stuck == PodReport.Stuck.STORE_AWAY ? STORE_AWAY : CONFIRMED))
                .map(PodReport.Stuck::words);
    }

    /**
     * Whether it is being rebuilt, as the primary should feed one copy at a time. A new pod with no node does not
     * count.
     */
    private static boolean beingRebuilt(PlanBuilder draft, String name) {
        InstanceRecord member = draft.member(name);
        return (draft.discards(name) && !draft.seen.healthy(name))
                || (member.rebuilds() != null
                        && member.proven() == null
                        && draft.seen.instance(name).report().stuck().isEmpty()
                        && draft.seen
                                .instance(name)
                                .placed()
                                .filter(pod -> pod.server() instanceof ServerState.Starting)
                                .isPresent());
    }

    private static Duration pause(InstanceRecord.Attempts earlier) {
        return Collections.min(List.of(
                LONGEST_PAUSE, FIRST_PAUSE.multipliedBy(1L << Math.min(10, earlier.count() - 1))));
    }

    private static boolean hasPassed(PlanBuilder draft, InstanceRecord.Attempts earlier, Duration time) {
        return draft.seen.now().getEpochSecond() - earlier.last() >= time.toSeconds();
    }

    /** The reason to refuse a request to rebuild this instance, or empty if there is none. */
    static Optional<String> refusal(PlanBuilder draft, String name, String storageClass) {
        if (!draft.members().contains(name) || draft.seen.instance(name).claim().isEmpty()) {
            return Optional.of(ActionAnnotations.quoted(name) + " is no instance that has a volume. The instances are: "
                    + String.join(", ", draft.members()) + ".");
        }
        // Manually provisioned volumes may name a class that has no StorageClass object.
        if (!draft.seen.references().storageClassExists()
                && !draft.seen
                        .instance(name)
                        .claim()
                        .orElseThrow()
                        .requested()
                        .storageClass()
                        .equals(storageClass)) {
            return Optional.of("There is no StorageClass " + ActionAnnotations.quoted(storageClass)
                    + ". Correct spec.storage.storageClassName.");
        }
        ChangeState.Halt halt = draft.ledger().changes().halt();
        if (halt != null && !halt.forRoom()) {
            return Optional.of("The rollout has halted, so the new pod of " + name
                    + " would not start either. Correct the spec first.");
        }
        return DisruptionGate.alone(draft, name)
                ? Optional.of(name + " holds the only copy of the data. Raise spec.instances first.")
                : Optional.empty();
    }
}
