package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.observed.StandbyReport.Source;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.status.Reason;
import java.util.Optional;

/** Decides whether a standby whose spec no longer names a source may take writes. The field may have been lost by mistake. */
record Promotion(Snapshot seen, StandbyOrder order, StandbyReport report) {
    /** The annotation's value while the spec last named a source, which asks for nothing. */
    private static final String STALE = "stalePromote";
    /** What the source was last seen to do that keeps silence from being enough: its return would leave two primaries. */
    private static final String OBJECTION = "objection";

    private static final String OVERRIDE = " To promote it all the same, give the annotation "
            + ActionAnnotations.PROMOTE + " a new value. To stay a standby, put spec.standby back.";

    /** For every reconcile in which the spec names a source. */
    static StandbyOrder calledOff(Snapshot seen, StandbyOrder order) {
        StandbyOrder disarmed = new StandbyOrder(order.withOverridden(false)
                .state()
                .with(STALE, seen.token(ActionAnnotations.PROMOTE))
                .with(OBJECTION, ""));
        return order.phase() == StandbyOrder.Phase.Promoting ? disarmed.in(StandbyOrder.Phase.Following) : disarmed;
    }

    /** For every reconcile in which it names none. */
    static StandbyOrder asked(Snapshot seen, StandbyOrder order) {
        String token = seen.token(ActionAnnotations.PROMOTE);
        return order.in(StandbyOrder.Phase.Promoting)
                .withOverridden(!token.isEmpty() && !token.equals(order.state().detail(STALE)));
    }

    /** Whom a primary hands over to: the cluster that it is to follow, or all that back up to that path. */
    static String heir(StandbyReport check) {
        return check.sourceCluster().isEmpty() ? String.join("_", check.standbys()) : check.sourceCluster();
    }

    StandbyOrder advance(PlanBuilder draft) {
        Optional<String> why = cause();
        if (why.isEmpty()) {
            return new StandbyOrder(
                    order.state().with(OBJECTION, objection().map(Source::name).orElse("")));
        }
        String leader = draft.seen.primary().orElseThrow();
        // Patroni has no record yet of who has every commit.
        draft.first(new Step.NameSuccessor(leader, true));
        draft.amend(ledger -> ledger.withDatabase(ledger.database().takingOverAt(seen.now())));
        draft.announce(Reason.Promoting, "Promoting " + leader + ": " + why.get() + ".");
        return order.in(StandbyOrder.Phase.Opening);
    }

    String inWords() {
        String trouble = report.trouble().isEmpty() ? "" : " " + report.trouble();
        if (order.overridden() || inherits() || silent()) {
            return "It replays the last of its source's WAL, before it is promoted." + trouble
                    + (order.overridden() || (inherits() && trouble.isEmpty()) ? "" : OVERRIDE);
        }
        Source seenLast = objection().orElse(Source.Unclear);
        if (order.wrote().isPresent() && seenLast != Source.Writes) {
            return "spec.standby is gone, but this cluster has handed over, and another may have taken its place."
                    + OVERRIDE;
        }
        return switch (seenLast) {
                    case Writes ->
                        "spec.standby is gone, but the source has taken writes since, so it waits for a hand-over. If the source has spec.standby by now, that is under way. If not, add it there to move with no loss.";
                    case HandedOver -> "spec.standby is gone, but the source has handed over " + toWhom() + trouble;
                    case Stopped ->
                        "spec.standby is gone, but the source was shut down in good order, as for hibernation, or now archives elsewhere. So it may take writes.";
                    case Unwitnessed ->
                        "spec.standby is gone and the source is silent, but this cluster was out of touch when the silence began. The source may be hibernated, and would then take writes again.";
                    case Silent, Unclear ->
                        "spec.standby is gone. It is promoted once the source has handed over, or has given no sign of life for 75 seconds. A refusal is a sign of life."
                                + trouble;
                }
                + OVERRIDE;
    }

    private String toWhom() {
        if (!named()) {
            return "to another cluster: the one that its own spec.standby named then.";
        }
        return "to the standby with this backup path, and another with the same path "
                + (report.claims() == 0 ? "may claim" : "has claimed") + " that too.";
    }

    private boolean named() {
        return report.heir().contains(StandbyOrder.heirName(seen.uid()));
    }

    private Optional<String> cause() {
        if (inherits() && report.done()) {
            return Optional.of("the source has handed over");
        }
        if (order.overridden() && report.caughtUp()) {
            return Optional.of("it was asked for");
        }
        return Optional.of("the source gives no sign of life").filter(any -> silent() && report.caughtUp());
    }

    /** A mark that a former primary sees is from before its own time as one. */
    private boolean inherits() {
        return report.source() == Source.HandedOver
                && order.wrote().isEmpty()
                && named()
                && (report.heir().equals(StandbyOrder.heirName(seen.uid())) || report.claims() == 1);
    }

    /** Whoever a cluster has handed over to may be promoted at any moment, however silent it is. */
    private boolean silent() {
        return report.source() == Source.Silent
                && objection().isEmpty()
                && order.wrote().isEmpty();
    }

    private Optional<Source> objection() {
        return Optional.ofNullable(report.source())
                .filter(now -> now != Source.Silent && now != Source.Unclear && !inherits())
                .or(() -> Optional.of(order.state().detail(OBJECTION))
                        .filter(name -> !name.isEmpty())
                        .map(Source::valueOf));
    }
}
