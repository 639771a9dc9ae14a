package io.hugepg.core.simulation;

import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.Specs;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.spec.ActionAnnotations;
import io.hugepg.core.spec.DeletionPolicy;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Progress;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** One cluster, with its user's resource, Kubernetes, Patroni and the operator. */
final class World {
    private static final int PATIENCE_TICKS = 400;

    final long seed;
    final Chance chance;
    final Trace trace = new Trace();
    final Set<Reached> reached = EnumSet.noneOf(Reached.class);

    /** Each fault that has struck an operation, with that operation's kind and phase. */
    final Set<String> struck = new TreeSet<>();

    final Kubernetes kubernetes;
    final Patronis patronis;
    final SimulatedOperator operator;

    final Specs spec = new Specs();
    final SimulatedSource source = new SimulatedSource(this);
    ParsedSpec intent;
    RunMode mode = RunMode.RUNNING;
    DeletionPolicy deletionPolicy = DeletionPolicy.RETAIN;
    ActionAnnotations requests = ActionAnnotations.NONE;

    final Map<String, String> annotations = new TreeMap<>();

    private int quietTicks;

    World(long seed, Function<Snapshot, Plan> planner) {
        this.seed = seed;
        chance = new Chance(seed);
        kubernetes = new Kubernetes(chance, trace);
        patronis = new Patronis(kubernetes, chance, trace, reached);
        operator = new SimulatedOperator(this, planner);
    }

    void edit(Consumer<Specs> change) {
        change.accept(spec);
        intent = spec.intent();
        trace.add("EDIT " + spec.instances + " instances, " + spec.parameters + ", " + spec.policy + " " + spec.size
                + ", " + spec.image + ", " + spec.millicores + "m, " + spec.durability + ", " + spec.storage.size());
    }

    void noteFault(String fault) {
        operation().ifPresent(state -> struck.add(fault + " in " + state.kind() + " " + state.phase()));
    }

    Optional<OperationState> operation() {
        return operator.ledger.flatMap(ledger -> ledger.operations().current());
    }

    /** Time runs faster while nothing happens, so that time-outs are reached in a few ticks. */
    void tick() {
        int before = trace.length();
        chance.longTick = quietTicks >= 2;
        trace.now += chance.longTick ? 16 : 2;
        kubernetes.tick();
        patronis.tick();
        operator.tick();
        quietTicks = trace.length() == before ? quietTicks + 1 : 0;
    }

    /** Whether the operator's last pass found nothing left to do. */
    boolean settled() {
        return operator.plan != null
                && operator.seen.now().getEpochSecond() == trace.now
                && operator.plan.progress() instanceof Progress.Settled
                && operator.plan.steps().stream().allMatch(SimulatedOperator::isRoutine)
                && operator.plan.ledger().operations().current().isEmpty()
                && operator.downUntil < trace.now
                && operator.assessment().overall() instanceof Progress.Settled;
    }

    /** Runs until the cluster is Ready and needs only the routine steps, and checks that it then is what the spec says. */
    void converge() {
        int ticks = 0;
        do {
            tick();
            if (++ticks > PATIENCE_TICKS) {
                throw new Violation(
                        this,
                        Violation.Promise.CONVERGES,
                        "it stays " + operator.assessment().overall());
            }
        } while (!settled());
        EndState.flaw(this).ifPresent(flaw -> {
            throw new Violation(this, Violation.Promise.CONVERGES, "it is Ready, but " + flaw);
        });
    }
}
