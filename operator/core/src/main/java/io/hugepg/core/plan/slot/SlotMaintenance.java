package io.hugepg.core.plan.slot;

import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.plan.disruption.DisruptionGate;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Maintains replication slots. Each pod's keeper copies users' slots from the primary, and they are never dropped here.
 */
public final class SlotMaintenance {
    /** Gives the keeper time to sync the slot from the WAL that it has fetched. */
    private static final Duration KEEPER = Duration.ofSeconds(10);

    private static final Duration RESTART = Duration.ofMinutes(15);
    private static final String RESTARTED = "restarted for a slot ";

    private SlotMaintenance() {}

    /**
     * Drops Patroni's slots once they are invalidated or their instance is gone, since Patroni is told to ignore all
     * slots.
     */
    public static void tidy(PlanBuilder draft) {
        for (String name : draft.members()) {
            Instance instance = draft.seen.instance(name);
            if (draft.ledger().changes().noted().containsKey(RESTARTED + name)
                    && !(DisruptionGate.inSync(draft, name)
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

    private static boolean useless(PlanBuilder draft, ReplicationSlot slot, String owner) {
        Instance instance = draft.seen.instance(owner);
        // Dropping an active slot ends its stream. A replica reconnects, but a base backup would fail.
        return slot.lost()
                ? !slot.active() || instance.running().isPresent()
                : !slot.active()
                        && !draft.members().contains(owner)
                        && instance.pod().isEmpty();
    }

    /**
     * Restarts a replica that cannot sync a slot otherwise. A pod from an older operator is restarted only before it
     * takes over.
     */
    public static Optional<Progress> next(PlanBuilder draft) {
        return draft.members().stream()
                .filter(name -> draft.seen.instance(name).report().current() && needsRestart(draft, name))
                .filter(name -> draft.members().stream().allMatch(member -> DisruptionGate.inSync(draft, member)))
                .findFirst()
                .map(name -> restart(draft, name));
    }

    /** Empty if the replica can take over with every slot. */
    public static Optional<Progress> beforeSwitchover(PlanBuilder draft, String replica) {
        List<String> slots = draft.seen.slotsOutOfStep(replica);
        // Logical slots cannot be copied from a standby's leader.
        if (slots.isEmpty() || draft.seen.follows()) {
            return Optional.empty();
        }
        return Optional.of(
                needsRestart(draft, replica)
                        ? restart(draft, replica)
                        : DisruptionGate.waitingFor("the replication slot " + slots.get(0) + " to be in step on "
                                + replica + ", which is to take over"));
    }

    private static boolean needsRestart(PlanBuilder draft, String name) {
        return draft.seen.instance(name).report().slotsNeedRestart()
                && !draft.seen.isPrimary(name)
                && draft.seen.healthy(name)
                && !draft.seen.slotsOutOfStep(name).isEmpty()
                && draft.hasLasted("slots " + name, KEEPER);
    }

    /**
     * Whether it is coming back from a restart for a slot. A requested switchover then waits instead of being refused.
     */
    public static boolean restarting(PlanBuilder draft, String name) {
        return draft.ledger().changes().noted().containsKey(RESTARTED + name)
                && !draft.hasLasted(RESTARTED + name, RESTART);
    }

    private static Progress restart(PlanBuilder draft, String name) {
        draft.note(RESTARTED + name, draft.seen.now().getEpochSecond());
        return DisruptionGate.restart(draft, name, "a replication slot needs WAL that it has already removed");
    }
}
