package io.hugepg.core.simulation;

import io.hugepg.core.ledger.LedgerMirror;
import io.hugepg.core.ledger.OperationStack;
import io.hugepg.core.ledger.OperationState;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.observed.Instance;
import io.hugepg.core.observed.PatroniView;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.observed.Snapshot;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Site;
import io.hugepg.core.plan.Planner;
import io.hugepg.core.plan.step.Pause;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.status.Occurrence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Planners that each break one rule on purpose, by lying to the real one or by changing its plan. */
enum Sabotage {
    RAISES_CAPACITY_BEFORE_THE_PODS_HAVE_GROWN(Violation.Promise.REQUEST_COVERS_SEGMENT),
    LOWERS_THE_CEILING_BEFORE_REPLICAS_HAVE_RESTARTED(Violation.Promise.REQUEST_COVERS_SEGMENT),
    REPLACES_WITHOUT_WAITING_FOR_THE_OTHERS(Violation.Promise.ONE_DOWN_AT_A_TIME),
    IGNORES_THE_FIT(Violation.Promise.REPLACEMENT_FITS),
    SWITCHES_OVER_COLD(Violation.Promise.SUCCESSOR_IS_WARM),
    SCALES_THE_PRIMARY_AWAY(Violation.Promise.DATA_IS_KEPT),
    SKIPS_THE_PHASE_THAT_COPIES_SLOTS(Violation.Promise.SLOTS_FOLLOW),
    LOSES_OPERATIONS_WITH_THE_LEDGER(Violation.Promise.CONVERGES),
    OWNS_DATA_THAT_IS_TO_BE_RETAINED(Violation.Promise.DATA_IS_KEPT),
    RESTARTS_WITH_NO_PAUSE(Violation.Promise.POOLER_IS_PAUSED),
    ADMITS_CLIENTS_DURING_AN_IMPORT(Violation.Promise.CLIENTS_WAIT_FOR_THE_IMPORT),
    LETS_REPLICAS_TAKE_OVER_IN_AN_UPGRADE(Violation.Promise.UPGRADE_HAS_EVERY_COMMIT),
    PROMOTES_UNASKED(Violation.Promise.ONE_PRIMARY),
    NEVER_RESTARTS_IN_PLACE(Violation.Promise.CONVERGES);

    final Violation.Promise breaks;

    Sabotage(Violation.Promise breaks) {
        this.breaks = breaks;
    }

    Plan plan(Snapshot seen) {
        return switch (this) {
            case RAISES_CAPACITY_BEFORE_THE_PODS_HAVE_GROWN -> rewritten(seen, step -> configuredAtOnce(seen, step));
            case LOWERS_THE_CEILING_BEFORE_REPLICAS_HAVE_RESTARTED -> Planner.plan(replicasLookRestarted(seen));
            case REPLACES_WITHOUT_WAITING_FOR_THE_OTHERS -> Planner.plan(othersLookStreaming(seen));
            case IGNORES_THE_FIT -> Planner.plan(with(seen, seen.instances(), seen.patroni(), boundless(seen.site())));
            case SWITCHES_OVER_COLD ->
                rewritten(
                        seen,
                        step -> step instanceof Step.Warm warm
                                ? new Step.Switchover(warm.primary(), warm.replica(), "", Pause.PATIENT)
                                : step);
            case SCALES_THE_PRIMARY_AWAY ->
                rewritten(
                        seen,
                        step -> step instanceof Step.Retire retire
                                ? new Step.Retire(seen.primary().orElse(retire.instance()))
                                : step);
            case SKIPS_THE_PHASE_THAT_COPIES_SLOTS -> Planner.plan(withInstances(seen, Sabotage::withoutSlots));
            case LOSES_OPERATIONS_WITH_THE_LEDGER ->
                Planner.plan(withInstances(seen, Sabotage::withoutMirroredOperations));
            case OWNS_DATA_THAT_IS_TO_BE_RETAINED ->
                rewritten(
                        seen,
                        step -> step instanceof Step.SetOwnership set
                                ? new Step.SetOwnership(set.ledger(), true)
                                : step);
            case RESTARTS_WITH_NO_PAUSE ->
                rewritten(
                        seen,
                        step -> step instanceof Step.Restart restart
                                ? new Step.Restart(restart.instance(), "", Pause.NONE)
                                : step);
            case ADMITS_CLIENTS_DURING_AN_IMPORT ->
                rewritten(
                        seen,
                        step -> step instanceof Step.Render render
                                ? new Step.Render(
                                        render.ledger()
                                                .withConfig(
                                                        render.ledger().config().admittingClients(true)),
                                        render.createClaims())
                                : step);
            case LETS_REPLICAS_TAKE_OVER_IN_AN_UPGRADE -> Planner.plan(leadLooksReserved(seen));
            case PROMOTES_UNASKED ->
                rewritten(
                        seen,
                        step -> step instanceof Step.Render render
                                        && render.ledger()
                                                .standby()
                                                .filter(order -> order.phase() == StandbyOrder.Phase.Promoting)
                                                .isPresent()
                                ? new Step.Render(
                                        render.ledger()
                                                .withConfig(
                                                        render.ledger().config().withFollowing(null)),
                                        render.createClaims())
                                : step);
            case NEVER_RESTARTS_IN_PLACE ->
                rewritten(
                        seen,
                        step -> step instanceof Step.Restart
                                ? new Step.RecordEvent(false, Occurrence.Restart, "")
                                : step);
        };
    }

    private static Plan rewritten(Snapshot seen, UnaryOperator<Step> change) {
        Plan plan = Planner.plan(seen);
        return new Plan(
                plan.steps().stream().map(change).toList(), plan.ledger(), plan.progress(), plan.goal(), plan.wants());
    }

    private static Step configuredAtOnce(Snapshot seen, Step step) {
        if (!(step instanceof Step.Render render && seen.intent() instanceof ParsedSpec.Valid valid)) {
            return step;
        }
        PatroniConfig config = render.ledger().config();
        return new Step.Render(
                render.ledger().withConfig(config.with(valid.spec().settings().clusterWide(), config.ceiling())),
                render.createClaims());
    }

    /** The lead always seems reserved for the instance that is being upgraded, and nobody else to have taken it. */
    private static Snapshot leadLooksReserved(Snapshot seen) {
        PatroniView real = seen.patroni();
        return seen.ledger()
                .flatMap(ledger -> ledger.operations()
                        .detail(OperationState.UPGRADED_IMAGE)
                        .flatMap(any -> ledger.operations().detail("primary")))
                .map(primary -> with(
                        seen,
                        seen.instances(),
                        new PatroniView(
                                real.systemId(),
                                real.leader().filter(primary::equals),
                                real.renewed(),
                                real.voters(),
                                real.busy(),
                                real.warm(),
                                new PatroniView.Records(true, true, Optional.of(primary), false)),
                        seen.site()))
                .orElse(seen);
    }

    /** Once the primary runs on the configured settings, every replica seems to, and to have replayed them. */
    private static Snapshot replicasLookRestarted(Snapshot seen) {
        if (seen.primary().isEmpty() || seen.ledger().isEmpty()) {
            return seen;
        }
        ServerState.Running primary =
                seen.instance(seen.primary().get()).running().orElseThrow();
        if (!primary.clusterWide().equals(seen.ledger().orElseThrow().config().clusterWide())) {
            return seen;
        }
        ServerState.Primary role = seen.primaryRole().orElseThrow();
        ServerState.Primary caughtUp = new ServerState.Primary(
                role.streaming(),
                role.synchronous(),
                role.accessInPlace(),
                new ServerState.Wal(role.wal().term(), 0, 0, role.wal().replayed()),
                Map.of(),
                false);
        List<Instance> instances = seen.instances().stream()
                .map(instance -> instance.running()
                        .map(own -> running(instance, seen.isPrimary(instance.name()) ? caughtUp : own.role(), primary))
                        .orElse(instance))
                .toList();
        return with(seen, instances, seen.patroni(), seen.site());
    }

    /** Every instance that has a node seems to be streaming. */
    private static Snapshot othersLookStreaming(Snapshot seen) {
        if (seen.primary().isEmpty()) {
            return seen;
        }
        ServerState.Running primary =
                seen.instance(seen.primary().get()).running().orElseThrow();
        ServerState.Primary role = seen.primaryRole().orElseThrow();
        Set<String> all = seen.instances().stream().map(Instance::name).collect(Collectors.toSet());
        List<Instance> instances = seen.instances().stream()
                .map(instance -> seen.isPrimary(instance.name())
                        ? running(
                                instance,
                                new ServerState.Primary(all, all, role.accessInPlace(), role.wal(), Map.of(), false),
                                primary)
                        : instance)
                .toList();
        PatroniView real = seen.patroni();
        return with(
                seen,
                instances,
                new PatroniView(
                        real.systemId(), real.leader(), real.renewed(), all, real.busy(), real.warm(), real.records()),
                seen.site());
    }

    private static Instance running(Instance instance, ServerState.Role role, ServerState.Running settingsOf) {
        return running(instance, role, settingsOf, instance.slots());
    }

    private static Instance running(
            Instance instance, ServerState.Role role, ServerState.Running settingsOf, List<ReplicationSlot> slots) {
        Instance.Pod pod = instance.pod().orElseThrow();
        ServerState.Running own = instance.running().orElseThrow();
        ServerState server = new ServerState.Running(
                role,
                own.pageSize(),
                own.hugePages(),
                own.major(),
                settingsOf.clusterWide(),
                own.mark(),
                own.free(),
                own.timeline(),
                slots,
                own.keeper());
        return new Instance(
                instance.name(),
                instance.claim(),
                instance.template(),
                Optional.of(new Instance.Pod(
                        pod.uid(),
                        pod.shape(),
                        pod.age(),
                        pod.node(),
                        Optional.empty(),
                        false,
                        true,
                        server,
                        pod.report())));
    }

    private static Snapshot withInstances(Snapshot seen, UnaryOperator<Instance> change) {
        return with(seen, seen.instances().stream().map(change).toList(), seen.patroni(), seen.site());
    }

    private static Instance withoutSlots(Instance instance) {
        return instance.running()
                .map(own -> running(instance, own.role(), own, List.of()))
                .orElse(instance);
    }

    private static Instance withoutMirroredOperations(Instance instance) {
        return new Instance(
                instance.name(),
                instance.claim()
                        .map(claim -> new Instance.Claim(
                                claim.uid(),
                                claim.requested(),
                                claim.capacity(),
                                claim.volume(),
                                claim.deleting(),
                                claim.reach(),
                                claim.mirror()
                                        .map(mirror -> new LedgerMirror(
                                                mirror.pins(),
                                                mirror.database(),
                                                mirror.mayInitialize(),
                                                OperationStack.EMPTY,
                                                mirror.restoredFrom())))),
                instance.template(),
                instance.pod());
    }

    private static Site boundless(Site site) {
        List<NodeView> nodes = site.nodes().stream()
                .map(node -> {
                    Map<String, Long> plenty = new HashMap<>(node.allocatable());
                    plenty.replaceAll((resource, amount) -> Bytes.gibi(1024).value());
                    return new NodeView(
                            node.name(), node.labels(), List.of(), node.cordoned(), true, plenty, node.pods());
                })
                .toList();
        return new Site(site.namespace(), nodes, site.pods(), List.of(), List.of(), List.of());
    }

    private static Snapshot with(Snapshot seen, List<Instance> instances, PatroniView patroni, Site site) {
        return new Snapshot(
                seen.name(),
                seen.uid(),
                seen.intent(),
                seen.mode(),
                seen.deletionPolicy(),
                seen.requests(),
                seen.ledger(),
                instances,
                patroni,
                seen.sizingJobs(),
                site,
                seen.references(),
                seen.now(),
                seen.pooler());
    }
}
