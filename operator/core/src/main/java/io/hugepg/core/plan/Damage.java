package io.hugepg.core.plan;

import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.Member;
import io.hugepg.core.cluster.Patroni;
import io.hugepg.core.cluster.PodReport;
import io.hugepg.core.cluster.Server;
import io.hugepg.core.placement.Fit;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** When a replica that cannot follow is rebuilt unasked. A rebuild reads all of the primary's data, so it is the last resort. */
final class Damage {
    /** Patroni may yet rewind it. */
    private static final Duration CONFIRMED = Duration.ofSeconds(20);

    private static final Duration STORE_AWAY = Duration.ofMinutes(10);
    private static final Duration SILENT_NODE = Duration.ofMinutes(30);
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(6);
    private static final Duration FORGIVEN = Duration.ofMinutes(30);

    /** A primary that has not renewed its lock for longer may already have a successor. */
    private static final Duration LOCK = Duration.ofMinutes(1);

    private Damage() {}

    /** Why the instance is to be rebuilt now, if it is. */
    static Optional<String> due(Draft draft, String name, Optional<Target> target) {
        Member.Attempts earlier = draft.member(name).rebuilds();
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

    static void count(Draft draft, String name) {
        Member.Attempts earlier = draft.member(name).rebuilds();
        draft.amend(
                name,
                member -> member.withRebuilds(new Member.Attempts(
                        earlier == null ? 1 : earlier.count() + 1,
                        draft.seen.now().getEpochSecond())));
    }

    /** Whether the primary is known to have every acknowledged commit, and no failover would count on this copy. */
    private static boolean dispensable(Draft draft, String name) {
        Patroni patroni = draft.seen.patroni();
        return Rebuilds.anotherLeadsForGood(draft, name)
                && !Succession.inDoubt(draft)
                && !patroni.voters().contains(name)
                && patroni.renewed()
                        .filter(time -> time.plus(LOCK).isAfter(draft.seen.now()))
                        .isPresent();
    }

    private static Optional<String> cause(Draft draft, String name, Optional<Target> target) {
        Instance instance = draft.seen.instance(name);
        if (draft.seen.forked(name)) {
            return Optional.of("its history has forked from the primary's where no rewind can find it");
        }
        if (draft.seen.nodeOf(name).filter(node -> !node.ready()).isPresent()) {
            return Optional.of("its node has been silent for " + SILENT_NODE.toMinutes() + " minutes")
                    .filter(any -> draft.hasLasted("silent " + name, SILENT_NODE))
                    .filter(any -> target.filter(known -> Layout.onNewVolume(draft, known.interim(), known.size(), name)
                                            .fit()
                                    instanceof Fit.Fits)
                            .isPresent());
        }
        if (draft.seen.healthy(name) || instance.placed().isEmpty()) {
            return Optional.empty();
        }
        // Patroni starts it again and again, so between two failures it may look as if it were starting.
        String damaged = "damaged " + name;
        if (draft.ledger().course().noted().containsKey(damaged)) {
            draft.note(damaged, 0);
        }
        if (instance.placed().orElseThrow().server() instanceof Server.Failing failing) {
            boolean data = failing.fault() == Server.Fault.DAMAGED
                    || (failing.fault() == Server.Fault.RECOVERY_FAILED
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

    /** One at a time, so that the primary feeds only one copy. One that has no node yet holds nothing up. */
    private static boolean beingRebuilt(Draft draft, String name) {
        Member member = draft.member(name);
        return member.discard() != null
                || (member.rebuilds() != null
                        && member.proven() == null
                        && draft.seen.instance(name).report().stuck().isEmpty()
                        && draft.seen
                                .instance(name)
                                .placed()
                                .filter(pod -> pod.server() instanceof Server.Starting)
                                .isPresent());
    }

    private static Duration pause(Member.Attempts earlier) {
        return Collections.min(List.of(
                LONGEST_PAUSE, FIRST_PAUSE.multipliedBy(1L << Math.min(10, earlier.count() - 1))));
    }

    private static boolean hasPassed(Draft draft, Member.Attempts earlier, Duration time) {
        return draft.seen.now().getEpochSecond() - earlier.last() >= time.toSeconds();
    }
}
