package io.hugepg.core.simulation;

import io.hugepg.core.health.ClusterConditions;
import io.hugepg.core.health.ClusterHealth;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.plan.FakePostgres;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.sizing.SizingOutcome;
import io.hugepg.core.sizing.SizingRequest;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.status.Progress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Observes, plans and executes, as the controller does. It may die before any step. */
final class SimulatedOperator {
    private static final int STAYS_WARM = 20;

    Optional<Ledger> ledger = Optional.empty();
    Snapshot seen;
    Plan plan;

    /** How likely it is to die before each step. */
    double mortality;

    long downUntil;

    private final World world;
    private final Function<Snapshot, Plan> planner;
    private final SimulatedObserver observer;
    private final Invariants invariants;
    private final Map<String, SizingOutcome> jobs = new HashMap<>();
    private final Map<String, SizingRequest> unanswered = new TreeMap<>();

    /** By the pod's UID. Both are in memory, and die with the operator. */
    private final Set<String> warming = new TreeSet<>();

    private final Map<String, Long> warmUntil = new HashMap<>();

    SimulatedOperator(World world, Function<Snapshot, Plan> planner) {
        this.world = world;
        this.planner = planner;
        this.observer = new SimulatedObserver(world);
        this.invariants = new Invariants(world);
    }

    void tick() {
        finishErrands();
        invariants.requestsCoverSegments();
        if (world.trace.now < downUntil) {
            return;
        }
        Progress before = plan == null ? null : plan.progress();
        seen = observer.snapshot(ledger, jobs, warm());
        plan = planner.apply(seen);
        Progress progress = plan.progress();
        if (!progress.equals(before)) {
            world.trace.add(() -> "  plan: " + progress);
        }
        Reached.note(seen, plan, world.reached);
        for (Step step : plan.steps()) {
            if (world.chance.of(mortality)) {
                world.reached.add(Reached.DIED_MID_PLAN);
                die(world.chance.below(8));
                return;
            }
            if (!(step instanceof Step.Render)) {
                world.trace.add(() -> "  step: " + describe(step));
            }
            invariants.permit(step, warm());
            execute(step);

            world.patronis.noticeLosses();
        }
        invariants.requestsCoverSegments();
    }

    void die(int seconds) {
        world.trace.add("the operator dies for " + seconds + " s");
        downUntil = world.trace.now + seconds;
        warming.clear();
        warmUntil.clear();
    }

    ClusterHealth assessment() {
        return ClusterConditions.assess(seen, plan, plan.progress());
    }

    private static String describe(Step step) {
        if (step instanceof Step.Store store) {
            return "Store " + Trace.of(store.ledger());
        }
        return step instanceof Step.StartSizing ? "StartSizing" : step.toString();
    }

    private void finishErrands() {
        if (!unanswered.isEmpty() && world.chance.due()) {
            unanswered.forEach((key, request) -> jobs.replace(key, FakePostgres.size(request)));
            unanswered.clear();
        }
        if (!warming.isEmpty() && world.chance.due()) {
            warming.forEach(pod -> warmUntil.put(pod, world.trace.now + STAYS_WARM));
            warming.clear();
        }
        warmUntil.values().removeIf(until -> until < world.trace.now);
    }

    private Set<String> warm() {
        return warmUntil.isEmpty()
                ? Set.of()
                : world.kubernetes.slots.values().stream()
                        .filter(slot -> slot.pod != null && warmUntil.containsKey(slot.pod.uid))
                        .map(slot -> slot.name)
                        .collect(Collectors.toSet());
    }

    private void execute(Step step) {
        Kubernetes kubernetes = world.kubernetes;
        if (step instanceof Step.Store store) {
            ledger = Optional.of(store.ledger());
        } else if (step instanceof Step.Render render) {
            render(render.ledger(), render.createClaims());
            invariants.requestsCoverSegments();
        } else if (step instanceof Step.StartSizing start) {
            String key = start.request().key();
            jobs.put(key, new SizingOutcome.Waiting("The Job is running."));
            unanswered.put(key, start.request());
        } else if (step instanceof Step.DropSizing drop) {
            jobs.remove(drop.key());
        } else if (step instanceof Step.DropPendingPod drop) {
            kubernetes.deletePod(kubernetes.slot(drop.instance()));
        } else if (step instanceof Step.ReplacePod replace) {
            kubernetes.deletePod(kubernetes.slot(replace.instance()));
        } else if (step instanceof Step.DropClaim drop) {
            kubernetes.slot(drop.instance()).claim.deleting = true;
        } else if (step instanceof Step.GrowClaim grow) {
            kubernetes.slot(grow.instance()).claim.requested = new ClusterSpec.Storage(grow.size(), "");
        } else if (step instanceof Step.Retire retire) {
            Slot slot = kubernetes.slot(retire.instance());
            slot.set = null;
            kubernetes.deletePod(slot);
        } else if (step instanceof Step.Warm warm) {
            warming.add(kubernetes.slot(warm.replica()).pod.uid);
        } else if (step instanceof Step.Switchover switchover) {
            world.patronis.candidate = kubernetes.slot(switchover.replica());
        } else if (step instanceof Step.Restart restart) {
            world.patronis.restart(kubernetes.slot(restart.instance()));
        } else if (step instanceof Step.Reload reload) {
            kubernetes.slot(reload.instance()).pod.missed = null;
        } else if (step instanceof Step.GrantAccess) {
            world.patronis.accessInPlace = true;
        } else if (!(step instanceof Step.Announce || step instanceof Step.Reinspect)) {
            throw new IllegalArgumentException("no history calls for " + step);
        }
    }

    private void render(Ledger rendered, boolean createClaims) {
        Patronis patronis = world.patronis;
        if (patronis.config == null || !patronis.config.shared().equals(rendered.config())) {
            patronis.config =
                    new Patronis.Config(rendered.config(), rendered.config().mark());
        }
        patronis.mayInitialize = rendered.identity().mayInitialize();
        rendered.members().forEach((name, member) -> {
            Slot slot = world.kubernetes.slot(name);
            if (createClaims && slot.claim == null) {
                world.kubernetes.createClaim(slot, rendered.storage());
            }
            if (slot.set == null) {
                slot.set = new Slot.StatefulSet();
            }
            slot.set.template = member.shape();
            slot.set.stopped = member.stopped();
        });
    }
}
