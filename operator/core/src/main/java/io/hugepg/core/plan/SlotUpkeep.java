package io.hugepg.core.plan;

import io.hugepg.core.cluster.Instance;
import io.hugepg.core.cluster.ReplicationSlot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The operator's part in replication slots. Users' slots follow the primary through each pod's keeper, and are never dropped here. */
final class SlotUpkeep {
    /** The keeper may yet get there with what it has fetched. */
    private static final Duration KEEPER = Duration.ofSeconds(10);

    private static final Duration RESTART = Duration.ofMinutes(15);
    private static final String RESTARTED = "restarted for a slot ";

    private SlotUpkeep() {}

    /** Patroni is told to leave all slots alone, so its own are dropped here once they are void or their instance has gone. */
    static void tidy(Draft draft) {
        for (String name : draft.members()) {
            Instance instance = draft.seen.instance(name);
            if (draft.ledger().course().noted().containsKey(RESTARTED + name)
                    && !(Disruptions.sound(draft, name)
                            && draft.seen.slotsOutOfStep(name).isEmpty())) {
                draft.note(RESTARTED + name, 0);
            }
            if (!instance.report().current()
                    && instance.running().filter(server -> !server.keeper()).isPresent()) {
                draft.then(new Step.StartKeeper(name));
            }
            for (ReplicationSlot slot : instance.slots()) {
                slot.instanceOf(draft.seen.name())
                        .filter(owner -> useless(draft, slot, owner))
                        .ifPresent(owner -> draft.then(new Step.DropSlot(name, slot.name())));
            }
        }
    }

    private static boolean useless(Draft draft, ReplicationSlot slot, String owner) {
        Instance instance = draft.seen.instance(owner);
        // Dropping an active slot ends its stream, which a replica resumes and a copy does not.
        return slot.lost()
                ? !slot.active() || instance.running().isPresent()
                : !slot.active()
                        && !draft.members().contains(owner)
                        && instance.pod().isEmpty();
    }

    /** Restarts a replica that cannot take a slot otherwise. A pod of an earlier operator waits until it is to take over. */
    static Optional<Progress> next(Draft draft) {
        return draft.members().stream()
                .filter(name -> draft.seen.instance(name).report().current() && needsRestart(draft, name))
                .filter(name -> draft.members().stream().allMatch(member -> Disruptions.sound(draft, member)))
                .findFirst()
                .map(name -> restart(draft, name));
    }

    /** Empty if the replica can take over with every slot. */
    static Optional<Progress> beforeSwitchover(Draft draft, String replica) {
        List<String> slots = draft.seen.slotsOutOfStep(replica);
        if (slots.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                needsRestart(draft, replica)
                        ? restart(draft, replica)
                        : Disruptions.waitingFor("the replication slot " + slots.get(0) + " to be in step on " + replica
                                + ", which is to take over"));
    }

    private static boolean needsRestart(Draft draft, String name) {
        return draft.seen.instance(name).report().slotsNeedRestart()
                && !draft.seen.leads(name)
                && draft.seen.healthy(name)
                && !draft.seen.slotsOutOfStep(name).isEmpty()
                && draft.hasLasted("slots " + name, KEEPER);
    }

    /** Whether it is on its way back from a restart for a slot, which must not cost it a switchover that was asked for. */
    static boolean restarting(Draft draft, String name) {
        return draft.ledger().course().noted().containsKey(RESTARTED + name)
                && !draft.hasLasted(RESTARTED + name, RESTART);
    }

    private static Progress restart(Draft draft, String name) {
        draft.note(RESTARTED + name, draft.seen.now().getEpochSecond());
        return Disruptions.restart(draft, name, "a replication slot needs WAL that it has already removed");
    }
}
