package io.hugepg.core.reserve;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.Demand;
import io.hugepg.core.placement.Fit;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.Placement;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.Site;
import io.hugepg.core.status.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Nodes, pools, clusters and a scheduler. A tick is three seconds. */
final class PoolWorld {
    private static final PageSize SIZE = SimulatedHost.SIZE;

    final List<SimulatedHost> hosts = new ArrayList<>();
    final Map<String, DeclaredPool> pools = new TreeMap<>();

    /** By the name of its pod. An instance stays on the node that it first ran on, as its volume is there. */
    final Map<String, Demand> instances = new TreeMap<>();

    final Set<Reason> reasons = new HashSet<>();
    PoolLedger ledger = PoolLedger.EMPTY;
    Optional<SimulatedAgent> agent = Optional.empty();
    List<PoolStatus> statuses = List.of();
    List<PageWant> wants = List.of();
    Map<String, Constraints> residents = Map.of();
    Instant now = Instant.EPOCH;

    private final Function<PoolSnapshot, PoolPlan> planner;

    /** By node, the highest ceiling since its present change began. */
    private final Map<String, Long> ceilings = new HashMap<>();

    PoolWorld(Function<PoolSnapshot, PoolPlan> planner) {
        this.planner = planner;
    }

    void pool(String group, OptionalLong pages, int percent, String token) {
        PoolSpec spec = new PoolSpec(Map.of("pool", group), SIZE, pages, percent, Duration.ofMinutes(2));
        DeclaredPool old = pools.get(group);
        pools.put(
                group,
                new DeclaredPool(
                        group,
                        old == null ? now : old.created(),
                        old == null ? 1 : old.generation() + 1,
                        token,
                        Optional.of(spec),
                        List.of()));
    }

    void cluster(String name, int size, long pages) {
        instances
                .keySet()
                .removeIf(pod -> pod.startsWith(name) && Integer.parseInt(pod.substring(name.length())) >= size);
        for (int i = 0; i < size; i++) {
            NodeSelector volume = Optional.ofNullable(instances.get(name + i))
                    .map(Demand::volume)
                    .orElse(NodeSelector.ANY);
            instances.put(
                    name + i,
                    new Demand(
                            name + i,
                            Map.of(InstanceLabels.CLUSTER, name),
                            footprint(pages, 200),
                            Constraints.NONE,
                            volume,
                            Optional.empty()));
        }
        hosts.forEach(
                host -> host.pods.removeIf(pod -> pod.namespace().equals("db") && !instances.containsKey(pod.name())));
    }

    /** Someone else's pod, which the scheduler binds if it fits. */
    void schedule(SimulatedHost host, long pages, long memory) {
        NodeView node = host.observed().view();
        if (!host.tainted
                && !host.down
                && node.free("memory") >= memory * SIZE.bytes()
                && node.free(SIZE.resourceName()) >= pages * SIZE.bytes()
                && host.heldByHost == 0) {
            host.pods.add(pod("other", "rival-" + now, host, Map.of(), footprint(pages, memory)));
        }
    }

    /** The operator dies after this many of its three writes. */
    void tick(int writes) {
        now = now.plusSeconds(3);
        placeInstances();
        hosts.forEach(host -> ceilings.merge(
                host.name, ceiling(host), (old, present) -> host.tainted ? Math.max(old, present) : present));
        PoolPlan plan = planner.apply(new PoolSnapshot(
                true,
                List.copyOf(pools.values()),
                hosts.stream().map(SimulatedHost::observed).toList(),
                wants,
                ledger,
                agent.map(SimulatedAgent::observed),
                false,
                residents,
                now));
        statuses = plan.statuses();
        statuses.forEach(status -> reasons.add(status.conditions().get(0).reason()));
        ledger = writes > 0 ? plan.ledger() : ledger;
        if (writes > 1) {
            for (SimulatedHost host : hosts) {
                host.marks = plan.labels().getOrDefault(host.name, Map.of());
                host.tainted = plan.fenced().equals(Optional.of(host.name));
            }
        }
        if (writes > 2
                && !plan.spareAgent()
                && !plan.agent().map(AgentOrder::id).equals(agent.map(old -> old.order.id()))) {
            agent = plan.agent().map(order -> new SimulatedAgent(order, host(order.node())));
        }
        agent.ifPresent(running -> running.advance(ceilings.get(running.host.name)));
        assertThat(hosts.stream().filter(host -> host.down).count())
                .as("kubelets that are down")
                .isLessThan(2);
    }

    void run(int ticks) {
        IntStream.range(0, ticks).forEach(any -> tick(3));
    }

    SimulatedHost host(String name) {
        return hosts.stream().filter(host -> host.name.equals(name)).findFirst().orElseThrow();
    }

    /** The instances that do not run as they should, by cluster. */
    Map<String, List<Demand>> waiting() {
        return instances.values().stream()
                .filter(demand -> hosts.stream()
                        .flatMap(host -> host.pods.stream())
                        .noneMatch(pod -> pod.name().equals(demand.pod())
                                && pod.footprint().equals(demand.footprint())))
                .collect(Collectors.groupingBy(
                        demand -> demand.labels().get(InstanceLabels.CLUSTER), TreeMap::new, Collectors.toList()));
    }

    Site site() {
        return Site.of(
                "db", hosts.stream().map(host -> host.observed().view()).toList(), List.of(), List.of(), List.of());
    }

    private void placeInstances() {
        List<PageWant> asked = new ArrayList<>();
        waiting().values().forEach(demands -> {
            Placement.Outcome outcome = Placement.plan(site(), demands);
            asked.addAll(outcome.wants());
            if (outcome.fit() instanceof Fit.Fits fits) {
                Demand next = demands.get(0);
                SimulatedHost host = host(fits.nodeOfPod().get(next.pod()));
                host.pods.removeIf(pod -> pod.name().equals(next.pod()));
                host.pods.add(pod("db", next.pod(), host, next.labels(), next.footprint()));
                host.heldByHost =
                        Math.max(0, Math.min(host.heldByHost, host.pool - host.requested(SIZE.resourceName())));
                instances.put(
                        next.pod(),
                        new Demand(
                                next.pod(),
                                next.labels(),
                                next.footprint(),
                                Constraints.NONE,
                                NodeSelector.named(host.name),
                                Optional.empty()));
            }
        });
        wants = asked;
    }

    private long ceiling(SimulatedHost host) {
        return Optional.ofNullable(pools.get(host.name.substring(0, 1)))
                .flatMap(DeclaredPool::spec)
                .map(spec -> SimulatedHost.MEMORY * spec.percent() / 100)
                .orElse(0L);
    }

    private static Footprint footprint(long pages, long memory) {
        return new Footprint(
                Map.of(SIZE.resourceName(), pages * SIZE.bytes(), "memory", memory * SIZE.bytes()), Map.of());
    }

    private static PodView pod(
            String namespace, String name, SimulatedHost host, Map<String, String> labels, Footprint footprint) {
        return new PodView(namespace, name, name, host.name, labels, footprint, List.of(), Quota.Scope.PLAIN, false);
    }
}
