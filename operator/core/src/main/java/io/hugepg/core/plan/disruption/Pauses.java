package io.hugepg.core.plan.disruption;

import io.hugepg.core.observed.PoolerView;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Function;

/** Decides when a step that takes the primary away tries to pause the pooler, and when it stops waiting for transactions. */
public final class Pauses {
    private Pauses() {}

    /** Plans the step, unless the clients are resting from an attempt that was given up. Then it says what it waits for. */
    public static Optional<Progress> plan(PlanBuilder draft, String instance, Function<Pause, Step> step) {
        if (draft.ledger().pooler().isEmpty() || !draft.seen.isPrimary(instance) || draft.seen.follows()) {
            draft.then(step.apply(Pause.NONE));
            return Optional.empty();
        }
        Instant now = draft.seen.now();
        Optional<PoolerView.HeldUp> heldUp = draft.seen.pooler().heldUp();
        boolean overdue = heldUp.filter(known -> !now.isBefore(known.since().plus(Pause.PATIENCE)))
                .isPresent();
        Optional<PoolerView.HeldUp> resting =
                heldUp.filter(known -> !overdue && now.isBefore(known.last().plus(Pause.REST)));
        if (resting.isEmpty()) {
            draft.then(step.apply(overdue ? Pause.FORCED : Pause.PATIENT));
        }
        return resting.map(known -> new Progress.Working(Reason.TransactionsOpen, explain(known)));
    }

    public static String explain(PoolerView.HeldUp heldUp) {
        return "The pooler cannot pause while a transaction stays open: "
                + PoolerView.OpenTransaction.describe(heldUp.open())
                + ". Clients carry on, and the change is tried again. At "
                + heldUp.since().plus(Pause.PATIENCE).truncatedTo(ChronoUnit.SECONDS)
                + " it goes ahead, and ends what is still open.";
    }
}
