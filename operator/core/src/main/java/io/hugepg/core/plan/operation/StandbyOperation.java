package io.hugepg.core.plan.operation;

import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.ledger.StandbyOrder.Phase;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.observed.StandbyReport;
import io.hugepg.core.plan.goal.RolloutTarget;
import io.hugepg.core.plan.scaling.NewInstances;
import io.hugepg.core.plan.step.PlanBuilder;
import io.hugepg.core.plan.step.StandingRule;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.StandbySource;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Has a cluster follow another, from its first copy or from the end of its own writes until it is promoted. Patroni runs
 * the standby, and {@code standby.py} connects it and watches the source.
 */
public final class StandbyOperation implements Operation {
    /** It begins with the first spec that is accepted, or Patroni would run initdb. */
    public static void beginIfNew(PlanBuilder draft, ClusterSpec spec) {
        Ledger ledger = draft.ledger();
        spec.standby()
                .filter(any -> ledger.standby().isEmpty() && ledger.importing().isEmpty() && NewInstances.blank(draft))
                .ifPresent(source -> draft.enter(first(draft, Phase.Copying, source)));
    }

    @Override
    public String kind() {
        return StandbyOrder.KIND;
    }

    @Override
    public List<Enum<?>> phases() {
        return List.of(Phase.values());
    }

    @Override
    public Set<StandingRule> suspends(OperationState state) {
        return switch (new StandbyOrder(state).phase()) {
            case Closing, Quiescing -> Set.of(StandingRule.ADMITTING_CLIENTS, StandingRule.SWITCHING_OVER);
            case HandingOver, Opening -> Set.of(StandingRule.SWITCHING_OVER);
            case Checking, Copying, Following, Promoting -> Set.of();
        };
    }

    @Override
    public Optional<Progress> begin(PlanBuilder draft, Optional<RolloutTarget> target) {
        target.flatMap(known -> known.spec().standby())
                .ifPresent(source -> draft.enter(first(draft, Phase.Checking, source)));
        return Optional.empty();
    }

    /** A spec that cannot be read changes nothing. */
    @Override
    public Optional<OperationState> review(PlanBuilder draft, OperationState state) {
        Snapshot seen = draft.seen;
        StandbyOrder order = new StandbyOrder(state);
        Phase phase = order.phase();
        if (phase == Phase.Opening) {
            return Optional.of(state).filter(any -> seen.primary().isEmpty() || seen.follows());
        }
        if (phase.follows()) {
            order = follow(seen, order);
        }
        if (!(seen.intent() instanceof ParsedSpec.Valid valid)) {
            return Optional.of(order.state());
        }
        Optional<StandbySource> source = valid.spec().standby();
        if (source.isPresent()) {
            return Optional.of(
                    Promotion.calledOff(seen, order.from(source.get())).state());
        }
        return phase.revocable()
                ? Optional.empty()
                : Optional.of((order.phase() == Phase.Following || order.phase() == Phase.Promoting
                                ? Promotion.asked(seen, order)
                                : order)
                        .state());
    }

    @Override
    public Optional<Progress> advance(PlanBuilder draft, OperationState state, Optional<RolloutTarget> target) {
        StandbyOrder order = new StandbyOrder(state);
        Optional<StandbyReport> done = answer(draft.seen, order).filter(StandbyReport::done);
        StandbyOrder next = switch (order.phase()) {
            case Checking ->
                done.filter(any ->
                                target.flatMap(known -> known.spec().standby()).isPresent())
                        .map(report -> order.in(Phase.Closing).withHeir(Promotion.heir(report)))
                        .orElse(order);
            case Closing -> closed(draft) ? order.in(Phase.Quiescing) : order;
            case Quiescing ->
                done.map(report -> order.in(Phase.HandingOver).withWrote(report.timeline(), report.end()))
                        .orElse(order);
            case HandingOver -> handOver(draft, order, target);
            case Promoting ->
                answer(draft.seen, order)
                        .map(report -> new Promotion(draft.seen, order, report).advance(draft))
                        .orElse(order);
            case Copying, Following, Opening -> order;
        };
        draft.enter(next.state());
        return Optional.<Progress>of(new Progress.Working(reason(next), progress(draft.seen, next.state())))
                .filter(any -> !suspends(next.state()).isEmpty()
                        && answer(draft.seen, next).stream()
                                .allMatch(report -> report.trouble().isEmpty()));
    }

    @Override
    public Optional<Progress> standing(Snapshot seen, OperationState state) {
        StandbyOrder order = new StandbyOrder(state);
        boolean waits = order.phase() == Phase.Promoting
                || answer(seen, order)
                        .filter(report -> !report.trouble().isEmpty())
                        .isPresent();
        return Optional.<Progress>of(
                        waits
                                ? new Progress.Blocked(reason(order), progress(seen, state))
                                : new Progress.Working(reason(order), progress(seen, state)))
                .filter(any -> order.phase() != Phase.Following);
    }

    @Override
    public String progress(Snapshot seen, OperationState state) {
        StandbyOrder order = new StandbyOrder(state);
        Optional<StandbyReport> report = answer(seen, order);
        String trouble = report.map(known -> " " + known.trouble()).orElse("").stripTrailing();
        return switch (order.phase()) {
            case Checking -> "It still takes writes, and checks the source that it is to follow." + trouble;
            case Closing, Quiescing -> "Its clients are being sent away, so that it can hand over." + trouble;
            case HandingOver -> "It takes no more writes, and hands over its last WAL." + trouble;
            case Copying ->
                seen.instances().stream()
                        .filter(instance -> !instance.report().copying().isEmpty())
                        .map(instance ->
                                instance.name() + " is " + instance.report().copying() + ".")
                        .findFirst()
                        .orElse("Waiting for the first copy of the source.");
            case Following -> (trouble.isEmpty() ? "It follows its source." : trouble.strip()) + grown(seen, order);
            case Promoting ->
                report.map(known -> new Promotion(seen, order, known).inWords())
                        .orElse("It looks at its source, before it is promoted.");
            case Opening -> "It is being promoted.";
        };
    }

    private static OperationState first(PlanBuilder draft, Phase phase, StandbySource source) {
        return Promotion.calledOff(
                        draft.seen, new StandbyOrder(new StandbyOperation().state(phase, "", Map.of())).from(source))
                .state();
    }

    /** Every instance's report counts for the size, as one that lacks room may be unable to start. */
    private static StandbyOrder follow(Snapshot seen, StandbyOrder order) {
        StandbyOrder sized = seen.instances().stream()
                .flatMap(instance -> instance.report().standby().stream())
                .map(StandbyReport::capacity)
                .reduce(Capacity::max)
                .map(order::raisedTo)
                .orElse(order);
        if (order.phase() == Phase.Copying && seen.follows()) {
            return sized.in(Phase.Following);
        }
        return seen.standbyReport()
                        .filter(report -> order.wrote()
                                .filter(own -> report.timeline() > own.timeline())
                                .isPresent())
                        .isPresent()
                ? sized.pastItsOwnWrites()
                : sized;
    }

    private static boolean closed(PlanBuilder draft) {
        return draft.config().closed() != null
                && draft.seen
                        .primary()
                        .flatMap(primary -> draft.seen.instance(primary).running())
                        .filter(server -> server.mark().equals(draft.config().mark()))
                        .isPresent();
    }

    /** A store that is away cannot keep a cluster from being promoted again. */
    private static StandbyOrder handOver(PlanBuilder draft, StandbyOrder order, Optional<RolloutTarget> target) {
        Optional<StandbyReport> report = answer(draft.seen, order).filter(any -> draft.seen.follows());
        StandbyOrder known = report.filter(StandbyReport::done)
                .map(done -> order.withWrote(done.timeline(), done.end()))
                .orElse(order);
        if (report.filter(answer -> answer.done()
                        || (!answer.trouble().isEmpty()
                                && target.filter(wanted ->
                                                wanted.spec().standby().isEmpty())
                                        .isPresent()))
                .isEmpty()) {
            return known;
        }
        draft.amend(ledger -> ledger.withDatabase(ledger.database().archivingTo(null)));
        draft.announce(Occurrence.HandedOver, "It takes no more writes, and is a standby.");
        return known.in(Phase.Following);
    }

    private static Optional<StandbyReport> answer(Snapshot seen, StandbyOrder order) {
        return seen.standbyReport()
                .filter(report -> seen.primary().isPresent() && report.step().equals(order.step()));
    }

    private static Reason reason(StandbyOrder order) {
        return switch (order.phase()) {
            case Promoting, Opening -> Reason.Promoting;
            case Copying, Following -> Reason.Starting;
            case Checking, Closing, Quiescing, HandingOver -> Reason.HandingOver;
        };
    }

    private static String grown(Snapshot seen, StandbyOrder order) {
        if (!(seen.intent() instanceof ParsedSpec.Valid valid)) {
            return "";
        }
        Capacity own = valid.spec().settings().clusterWide().capacity();
        String raised = own.max(order.floor()).parameters().entrySet().stream()
                .filter(setting -> !setting.getValue().equals(own.parameters().get(setting.getKey())))
                .map(Object::toString)
                .collect(Collectors.joining(", "));
        return raised.isEmpty()
                ? ""
                : " It is sized for the source's " + raised
                        + "; set that in its spec too, or a rollout follows its promotion.";
    }
}
