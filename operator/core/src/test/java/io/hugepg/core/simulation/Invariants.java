package io.hugepg.core.simulation;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.spec.DeletionPolicy;
import java.util.Set;
import java.util.stream.Stream;

/** What must hold at every moment. It judges by the world itself, never by the snapshot or the ledger. */
final class Invariants {
    private final World world;
    private final Kubernetes kubernetes;
    private final Patronis patronis;

    Invariants(World world) {
        this.world = world;
        this.kubernetes = world.kubernetes;
        this.patronis = world.patronis;
    }

    void requestsCoverSegments() {
        for (Slot slot : kubernetes.slots.values()) {
            if (!slot.placed() || (slot.data() != null && !slot.data().systemId.equals(patronis.systemId))) {
                continue;
            }
            Capacity capacity = patronis.asReplica(slot, patronis.config);
            if (!Patronis.holds(slot.pod.shape, capacity)) {
                throw new Violation(
                        world,
                        Violation.Promise.REQUEST_COVERS_SEGMENT,
                        slot.name + " would restart on " + Trace.of(capacity) + " in " + Trace.of(slot.pod.shape));
            }
        }
    }

    void retainedDataIsNotOwned() {
        if (patronis.writable()
                && patronis.leader.data().major == 18
                && patronis.leader.pod.loaded.shared().closed() == null) {
            world.reached.add(Reached.UPGRADED);
        }
        require(
                world.deletionPolicy == DeletionPolicy.DELETE
                        || kubernetes.slots.values().stream()
                                .noneMatch(slot -> slot.claim != null && !slot.claim.deleting && slot.claim.owned),
                Violation.Promise.DATA_IS_KEPT,
                "a claim would be deleted with the resource");
    }

    void permitPromoting(Ledger next) {
        require(
                patronis.config == null
                        || patronis.config.shared().following() == null
                        || next.config().following() != null
                        || world.source.mayBeSucceeded(),
                Violation.Promise.ONE_PRIMARY,
                "the source still takes writes");
    }

    private boolean standby() {
        return patronis.leader != null && patronis.leader.pod.loaded.shared().following() != null;
    }

    /** Clients must not write into half an import. */
    void clientsWaitForWholeData() {
        require(
                world.spec.source.isEmpty()
                        || !patronis.writable()
                        || patronis.leader.data().imported.over()
                        || patronis.leader.pod.loaded.shared().closed() != null,
                Violation.Promise.CLIENTS_WAIT_FOR_THE_IMPORT,
                "clients are admitted");
    }

    /** An upgrade needs a way back with every commit. A rollback needs that too, and drops writes only on request. */
    void permitReplacing(String systemId) {
        Stream<Slot> copies = kubernetes.slots.values().stream()
                .filter(slot -> slot.data() != null
                        && slot.data().major == 17
                        && !systemId.equals(slot.data().upgraded)
                        && slot.data().received == patronis.endOfOldVersion);
        require(
                world.spec.provisions.backup() != null || copies.findAny().isPresent(),
                Violation.Promise.THERE_IS_A_WAY_BACK,
                "no other copy has the old version's last commit");
        require(
                kubernetes.slots.values().stream()
                        .map(Slot::data)
                        .noneMatch(data -> data != null
                                && systemId.equals(data.upgraded)
                                && data.received != patronis.endOfOldVersion),
                Violation.Promise.UPGRADE_HAS_EVERY_COMMIT,
                "the old version took writes after the upgrade");
        require(!patronis.writable(), Violation.Promise.THERE_IS_A_WAY_BACK, "the old data still takes writes");
        require(
                !systemId.equals(Patronis.FIRST_SYSTEM)
                        || world.reached.contains(Reached.ROLLBACK_ASKED)
                        || !world.reached.contains(Reached.UPGRADED),
                Violation.Promise.THERE_IS_A_WAY_BACK,
                "the new version's writes are dropped unasked");
        if (systemId.equals(Patronis.FIRST_SYSTEM)) {
            world.reached.add(Reached.ROLLED_BACK);
        }
    }

    /** Once the claims tell of a rebuild, it must happen, unless its instance comes to lead or is scaled away. */
    void noteRebuilds(Ledger mirrored) {
        for (Slot slot : kubernetes.slots.values()) {
            if (slot.claim != null && !mirrored.members().containsKey(slot.name)) {
                slot.claim.condemned = false;
            } else if (slot.claim != null && mirrored.operations().discards(slot.name, slot.claim.uid)) {
                slot.claim.condemned = true;
            }
        }
    }

    /** Checks a step just before it is carried out. */
    void permit(Step step, Set<String> warm) {
        if (step instanceof Step.ReplacePod replace) {
            Slot slot = kubernetes.slot(replace.instance());
            clientsAreHeld(slot, replace.pause());
            othersAreUp(slot);
            replacementFits(slot, slot.claim.deleting ? null : slot.claim.node);
        } else if (step instanceof Step.DropPendingPod drop) {
            require(!kubernetes.slot(drop.instance()).placed(), Violation.Promise.REPLACEMENT_FITS, "it has a node");
        } else if (step instanceof Step.Restart restart) {
            othersAreUp(kubernetes.slot(restart.instance()));
            clientsAreHeld(kubernetes.slot(restart.instance()), restart.pause());
        } else if (step instanceof Step.Switchover switchover) {
            switchover(switchover, warm);
        } else if (step instanceof Step.DropClaim drop) {
            Slot slot = kubernetes.slot(drop.instance());
            require(
                    slot.data() == null
                            || (patronis.writable() && !patronis.leads(slot) && !patronis.leader.claim.deleting),
                    Violation.Promise.DATA_IS_KEPT,
                    "no other instance leads");
            othersAreUp(slot);
            replacementFits(slot, null);
        } else if (step instanceof Step.Retire retire) {
            Slot slot = kubernetes.slot(retire.instance());
            require(!patronis.leads(slot), Violation.Promise.DATA_IS_KEPT, "the primary is removed");
            othersAreUp(slot);
        }
    }

    private void clientsAreHeld(Slot slot, Pause pause) {
        boolean pooled = world.operator.plan.ledger().pooler().isPresent();
        require(
                !pooled || standby() || !patronis.leads(slot) || !patronis.serves(slot) || pause != Pause.NONE,
                Violation.Promise.POOLER_IS_PAUSED,
                slot.name + " is taken away under the pooler's clients");
    }

    private void switchover(Step.Switchover step, Set<String> warm) {
        clientsAreHeld(kubernetes.slot(step.primary()), step.pause());
        Slot primary = kubernetes.slot(step.primary());
        Slot replica = kubernetes.slot(step.replica());
        require(
                warm.contains(replica.name) || standby(),
                Violation.Promise.SUCCESSOR_IS_WARM,
                replica.name + " is cold");
        require(
                patronis.serves(replica) && !replica.pod.paused,
                Violation.Promise.ONE_DOWN_AT_A_TIME,
                replica.name + " cannot take over");
        require(
                !primary.data().hasSlot || replica.data().hasSlot,
                Violation.Promise.SLOTS_FOLLOW,
                replica.name + " lacks a slot");
        require(!replica.claim.deleting, Violation.Promise.DATA_IS_KEPT, replica.name + " is losing its volume");
        // A user's request, or a primary that is about to lose its node or volume, need not wait for a third instance.
        boolean urgent = world.requests.switchover().startsWith(replica.name)
                || kubernetes.nodes.get(primary.pod.node).cordoned
                || primary.claim.deleting;
        if (!urgent) {
            othersAreUp(primary);
        }
    }

    /** An instance that has no data yet has never been up, so it is not down. */
    private void othersAreUp(Slot slot) {
        if (!patronis.serves(slot) || (slot.pod.paused && !patronis.leads(slot))) {
            return;
        }
        for (Slot other : kubernetes.slots.values()) {
            require(
                    other.set == null || other.data() == null || patronis.serves(other),
                    Violation.Promise.ONE_DOWN_AT_A_TIME,
                    slot.name + " is taken down while " + other.name + " is down");
        }
    }

    private void replacementFits(Slot slot, String volumeNode) {
        require(
                !patronis.serves(slot)
                        || !kubernetes
                                .roomFor(slot, slot.set.observed, volumeNode)
                                .isEmpty(),
                Violation.Promise.REPLACEMENT_FITS,
                "the next pod of " + slot.name + " fits nowhere");
    }

    private void require(boolean holds, Violation.Promise promise, String otherwise) {
        if (!holds) {
            throw new Violation(world, promise, otherwise);
        }
    }
}
