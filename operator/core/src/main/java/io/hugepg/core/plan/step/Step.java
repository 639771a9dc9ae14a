package io.hugepg.core.plan.step;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.sizing.SizingRequest;
import java.util.List;

/** One thing to do. The steps of a pass run in order, and the first that fails ends the pass. */
public sealed interface Step {
    /** Deletes Patroni's state, which belongs to volumes that no longer exist. */
    record ForgetPatroni() implements Step {}

    /** Stores the ledger. It comes before all that follows from it, so the operator may die at any point. */
    record Store(Ledger ledger) implements Step {}

    /** Makes the cluster's objects match the ledger. This stops only the pods of members that are marked stopped. */
    record Render(Ledger ledger, boolean createClaims) implements Step {}

    /** Asks Postgres for the size of its segment. */
    record StartSizing(SizingRequest request, List<String> pullSecrets) implements Step {}

    /** Deletes a sizing Job. */
    record DropSizing(String key) implements Step {}

    /** Deletes a pod that has no node, unless it has got one meanwhile. */
    record DropPendingPod(String instance) implements Step {}

    /** Deletes a pod that has a node; its StatefulSet makes the next one. */
    record ReplacePod(String instance, String why) implements Step {}

    /** Removes a pod without waiting for its kubelet. */
    record AbandonPod(String instance) implements Step {}

    /** Deletes a claim, unless it has changed meanwhile. */
    record DropClaim(String instance) implements Step {}

    /** Raises a claim's request. */
    record GrowClaim(String instance, Bytes size) implements Step {}

    /** Deletes the StatefulSet of an instance that was scaled away. */
    record Retire(String instance) implements Step {}

    /** Starts to load the primary's hot blocks into a replica, unless that is under way. */
    record Warm(String primary, String replica) implements Step {}

    /** Asks Patroni to hand over. */
    record Switchover(String primary, String replica, String why) implements Step {}

    /** Asks Patroni to restart Postgres inside its pod. */
    record Restart(String instance, String why) implements Step {}

    /** Has Patroni write and load its configuration again, if the instance still lacks it in a moment. */
    record Reload(String instance, String mark) implements Step {}

    /** Creates or corrects roles and databases on the primary. */
    record GrantAccess(String primary) implements Step {}

    /** Starts the keeper in a container that has none. */
    record StartKeeper(String instance) implements Step {}

    /** Drops a slot that Patroni made. It makes a new one if the slot's instance is still there. */
    record DropSlot(String instance, String slot) implements Step {}

    /** Lets only this instance be promoted, as Patroni's last leader if that {@code record} is needed, and else as its candidate. */
    record NameSuccessor(String instance, boolean record) implements Step {}

    /** Leaves promotions to Patroni again. */
    record ForgetSuccessor() implements Step {}

    /** Removes the claim to run initdb that a dead instance has left. */
    record AllowInitdb() implements Step {}

    /** Has a node probed again, as a pod there could not map its pages. */
    record Reinspect(String node, String podUid) implements Step {}

    /** Records an Event for a decision that has just been stored. */
    record Announce(boolean warning, String reason, String message) implements Step {}
}
