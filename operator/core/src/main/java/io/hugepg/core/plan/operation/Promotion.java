package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Reason;
import java.util.Optional;

/** Decides whether a standby whose spec no longer names a source may take writes. The field may have been lost by mistake. */
record Promotion(StandbyOrder order, StandbyReport report) {
    /** The annotation's value while the spec last named a source, which asks for nothing. */
    private static final String STALE = "stalePromote";
    /** Once set, silence is no longer enough: the source's next restart would leave two primaries. */
    private static final String SAW_WRITES = "sawWrites";

    private static final String OVERRIDE = " To promote it all the same, give the annotation "
            + ActionAnnotations.PROMOTE + " a new value. To stay a standby, put spec.standby back.";

    /** For every reconcile in which the spec names a source. */
    static StandbyOrder calledOff(Snapshot seen, StandbyOrder order) {
        StandbyOrder disarmed = new StandbyOrder(order.withOverridden(false)
                .state()
                .with(STALE, seen.references().token(ActionAnnotations.PROMOTE))
                .with(SAW_WRITES, ""));
        return order.phase() == StandbyOrder.Phase.Promoting ? disarmed.in(StandbyOrder.Phase.Following) : disarmed;
    }

    /** For every reconcile in which it names none. */
    static StandbyOrder asked(Snapshot seen, StandbyOrder order) {
        String token = seen.references().token(ActionAnnotations.PROMOTE);
        return order.in(StandbyOrder.Phase.Promoting)
                .withOverridden(!token.isEmpty() && !token.equals(order.state().detail(STALE)));
    }

    StandbyOrder advance(PlanBuilder draft) {
        Optional<String> why = cause();
        if (why.isEmpty()) {
            return report.source() == StandbyReport.Source.Writes
                    ? new StandbyOrder(order.state().with(SAW_WRITES, "yes"))
                    : order;
        }
        String leader = draft.seen.primary().orElseThrow();
        // Patroni has no record yet of who has every commit.
        draft.first(new Step.NameSuccessor(leader, true));
        draft.announce(Reason.Promoting, "Promoting " + leader + ": " + why.get() + ".");
        return order.in(StandbyOrder.Phase.Opening);
    }

    String inWords() {
        String trouble = report.trouble().isEmpty() ? "" : " " + report.trouble();
        if (order.overridden()
                || (report.source() == StandbyReport.Source.HandedOver
                        && order.wrote().isEmpty())
                || silent()) {
            return "It replays the last of its source's WAL, before it is promoted." + trouble
                    + (order.overridden() ? "" : OVERRIDE);
        }
        if (report.source() == StandbyReport.Source.Writes || sawWrites()) {
            return "spec.standby is gone, but the source has taken writes since, so it is not promoted. To move with no loss, add spec.standby to the source; once it has that, just wait for it to hand over."
                    + OVERRIDE;
        }
        if (order.wrote().isPresent()) {
            return "spec.standby is gone, but this cluster has handed over, and another may have taken its place."
                    + OVERRIDE;
        }
        return "spec.standby is gone. It is promoted once the source has handed over, or has given no sign of life for 75 seconds. A refusal is a sign of life."
                + trouble + OVERRIDE;
    }

    private Optional<String> cause() {
        if (report.source() == StandbyReport.Source.HandedOver
                && report.done()
                && order.wrote().isEmpty()) {
            return Optional.of("the source has handed over");
        }
        if (order.overridden() && report.caughtUp()) {
            return Optional.of("it was asked for");
        }
        return Optional.of("the source gives no sign of life").filter(any -> silent() && report.caughtUp());
    }

    /** Whoever a cluster has handed over to may be promoted at any moment, however silent it is. */
    private boolean silent() {
        return report.source() == StandbyReport.Source.Silent
                && !sawWrites()
                && order.wrote().isEmpty();
    }

    private boolean sawWrites() {
        return !order.state().detail(SAW_WRITES).isEmpty();
    }
}
