package io.hugepg.core.reserve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Placement;
import io.hugepg.core.status.Reason;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded histories of pools, clusters, other pods and faults. Each ends with a calm time, in which all must settle. */
class PoolSimulationTest {
    private static final int HISTORIES = Integer.getInteger("pools.histories", 60);

    @Test
    void noPageInUseIsTakenNoCeilingIsPassedOneKubeletAtMostIsDownAndNothingOscillates() {
        Set<Reason> reached = new HashSet<>();
        for (int seed = 0; seed < HISTORIES; seed++) {
            try {
                reached.addAll(history(seed, PoolPlanner::plan).reasons);
            } catch (AssertionError e) {
                throw new AssertionError("with seed " + seed, e);
            }
        }
        assertThat(reached)
                .contains(
                        Reason.PoolGrowing,
                        Reason.PoolShrinking,
                        Reason.PartialGrant,
                        Reason.MemoryInUse,
                        Reason.PoolHalted,
                        Reason.AgentFailed,
                        Reason.InvalidSpec);
    }

    @ParameterizedTest
    @CsvSource({
        "blind to pods, pages in use|memory that pods request|settled",
        "doubles the ceiling, the ceiling",
        "never halts, kubelets that are down",
        "forgets wants, settled|restarts at rest"
    })
    void aPlannerThatBreaksARuleIsCaught(String fault, String promise) {
        Function<PoolSnapshot, PoolPlan> planner = seen -> PoolPlanner.plan(misled(fault, seen));

        assertThatThrownBy(() -> IntStream.range(0, 3000).forEach(seed -> history(seed, planner)))
                .hasMessageFindingMatch(promise);
    }

    private static PoolSnapshot misled(String fault, PoolSnapshot seen) {
        List<PoolNode> nodes = seen.nodes().stream()
                .map(node -> {
                    NodeView view = node.view();
                    Map<String, Long> capacity = new HashMap<>(node.capacity());
                    capacity.merge("memory", fault.equals("doubles the ceiling") ? node.memory() : 0L, Long::sum);
                    return new PoolNode(
                            new NodeView(
                                    view.name(),
                                    view.labels(),
                                    view.taints(),
                                    false,
                                    view.ready(),
                                    view.allocatable(),
                                    fault.equals("blind to pods") ? List.of() : view.pods()),
                            node.bootId(),
                            node.system(),
                            capacity);
                })
                .toList();
        PoolLedger ledger = fault.equals("never halts")
                ? new PoolLedger(seen.ledger().entries(), seen.ledger().change(), null)
                : seen.ledger();
        return new PoolSnapshot(
                true,
                seen.pools(),
                nodes,
                fault.equals("forgets wants") ? List.of() : seen.wants(),
                ledger,
                seen.agent().filter(any -> seen.ledger().halt() == null),
                false,
                Map.of(),
                seen.now());
    }

    private static PoolWorld history(int seed, Function<PoolSnapshot, PoolPlan> planner) {
        Random random = new Random(seed * 7919L);
        PoolWorld world = new PoolWorld(planner);
        Stream.of("a1", "a2", "a3", "b1", "b2")
                .forEach(name -> world.hosts.add(new SimulatedHost(name, random.nextInt(3) * 50L)));
        world.pool("a", OptionalLong.empty(), 50, "");
        for (int tick = 0; tick < 600; tick++) {
            if (random.nextInt(5) == 0) {
                disturb(world, random);
            }
            world.tick(random.nextInt(10) == 0 ? random.nextInt(3) : 3);
        }
        settle(world);
        return world;
    }

    private static void disturb(PoolWorld world, Random random) {
        SimulatedHost host = world.hosts.get(random.nextInt(world.hosts.size()));
        String group = host.name.substring(0, 1);
        switch (random.nextInt(24)) {
            case 0, 1, 2, 3 ->
                world.cluster("xyz".charAt(random.nextInt(3)) + "-", random.nextInt(4), 50 + random.nextInt(900));
            case 4 -> world.pool(group, OptionalLong.empty(), 20 + random.nextInt(60), "token " + world.now);
            case 5 -> world.pool(group, OptionalLong.of(random.nextInt(2400)), 50, "token " + world.now);
            case 6 -> world.pools.remove(random.nextInt(3) == 0 ? group : "");
            case 7, 8, 9 -> world.schedule(host, random.nextInt(2) * 100L, random.nextInt(2000));
            case 10, 11 -> host.pods.removeIf(pod -> pod.namespace().equals("other"));
            case 12 -> host.obtainable = host.pool + random.nextInt(500);
            case 13, 14, 15, 16 ->
                world.agent.filter(SimulatedAgent::running).ifPresent(agent -> {
                    agent.crash();
                    if (agent.host.down) {
                        agent.host.startKubelet();
                    }
                });
            case 17 -> {
                // Its pods' requests were admitted against the pool that it has at boot.
                if (!host.tainted) {
                    host.boot();
                    host.pods.removeIf(any ->
                            host.inUse() > host.pool || host.requested("memory") + host.pool > SimulatedHost.MEMORY);
                }
            }
            case 18 ->
                host.picky = random.nextInt(4) == 0 && !host.down
                        ? OptionalLong.of(random.nextBoolean() ? host.pool : -1)
                        : host.picky;
            case 19 ->
                world.ledger = world.hosts.stream().anyMatch(any -> any.down || any.picky.isPresent())
                        ? world.ledger
                        : PoolLedger.EMPTY;
            case 20 ->
                host.heldByHost = host.tainted || world.agent.isPresent()
                        ? host.heldByHost
                        : Math.max(0, host.pool - host.requested(SimulatedHost.SIZE.resourceName())) / 2;
            case 21 -> {
                if (!host.tainted
                        && !host.down
                        && host.picky.isEmpty()
                        && world.agent.isEmpty()
                        && host.requested("memory") + host.pool + 20 < SimulatedHost.MEMORY) {
                    host.pool += 20;
                    host.foreign += 20;
                    host.startKubelet();
                }
            }
            default -> host.heldByHost = 0;
        }
    }

    /** An administrator mends every node, and asks for another try. */
    private static void settle(PoolWorld world) {
        world.hosts.forEach(host -> {
            host.picky = OptionalLong.empty();
            host.obtainable = SimulatedHost.MEMORY;
            host.heldByHost = 0;
        });
        world.run(5);
        world.hosts.stream()
                .filter(host ->
                        host.down && world.agent.filter(SimulatedAgent::running).isEmpty())
                .forEach(SimulatedHost::startKubelet);
        world.run(220);
        List.copyOf(world.pools.values())
                .forEach(pool -> world.pool(
                        pool.name(),
                        pool.spec().orElseThrow().pages(),
                        pool.spec().orElseThrow().percent(),
                        "calm"));
        world.run(500);
        int restarts = world.hosts.stream().mapToInt(host -> host.restarts).sum();

        world.run(200);

        assertThat(world.hosts.stream().mapToInt(host -> host.restarts).sum())
                .as("restarts at rest")
                .isEqualTo(restarts);
        assertThat(world.hosts).as("settled nodes").noneMatch(host -> host.tainted || host.down);
        assertThat(world.waiting().values())
                .as("settled clusters")
                .noneMatch(demands -> Placement.fit(world.site(), demands).withinReach());
        for (SimulatedHost host : world.hosts) {
            if (Optional.ofNullable(world.pools.get(host.name.substring(0, 1)))
                    .filter(pool -> pool.spec().orElseThrow().pages().isEmpty())
                    .isPresent()) {
                assertThat(host.pool)
                        .as("settled pool of " + host.name)
                        .isEqualTo(host.advertised)
                        .isEqualTo(Math.max(host.foreign, host.inUse()));
            }
        }
    }
}
