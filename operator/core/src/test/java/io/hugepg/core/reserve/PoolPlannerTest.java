package io.hugepg.core.reserve;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.NodeSelector;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.status.Problem;
import io.hugepg.core.status.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolPlannerTest {
    private final PoolWorld world = new PoolWorld(PoolPlanner::plan);

    PoolPlannerTest() {
        Stream.of("a1", "a2", "a3").forEach(name -> world.hosts.add(new SimulatedHost(name, 0)));
    }

    @Test
    void onlyTheNodesThatWillBeUsedGrowAndInstancesStayApart() {
        world.pool("a", OptionalLong.empty(), 50, "");
        world.cluster("x-", 2, 300);

        world.run(40);

        assertThat(world.hosts).extracting(host -> host.pool).containsExactly(300L, 300L, 0L);
        assertThat(world.hosts).extracting(host -> host.pods.size()).containsExactly(1, 1, 0);
        assertThat(world.host("a3").restarts).isZero();
    }

    @Test
    void aNodeWhoseKernelFindsTooFewIsPassedOverWithNoRestart() {
        world.host("a1").obtainable = 100;
        world.pool("a", OptionalLong.empty(), 50, "");
        world.cluster("x-", 1, 300);

        world.run(30);

        assertThat(world.hosts).extracting(host -> host.pool).containsExactly(0L, 300L, 0L);
        assertThat(world.host("a1").restarts).isZero();
        assertThat(world.statuses.get(0).conditions().get(0).message())
                .contains("a1", "found 100 of 300", "hugepagesz=2M hugepages=300");
    }

    @Test
    void idlePagesGoBackOnlyAfterReleaseAfterAndReturnWithTheCluster() {
        world.pool("a", OptionalLong.empty(), 50, "");
        world.cluster("x-", 1, 300);
        world.run(30);

        world.cluster("x-", 0, 0);
        world.run(38);
        assertThat(world.host("a1").pool).isEqualTo(300);
        world.run(20);
        assertThat(world.host("a1").pool).isZero();

        world.cluster("x-", 1, 300);
        world.run(20);
        assertThat(world.waiting()).isEmpty();
    }

    @Test
    void noKubeletRestartsUnderAPodThatNoLongerSelectsItsNode() {
        world.residents = Map.of(
                "shop/db-1-0",
                new Constraints(
                        Map.of("disk", "fast"),
                        List.of(),
                        NodeSelector.ANY,
                        List.of(),
                        List.of(),
                        List.of(),
                        Quota.Scope.PLAIN,
                        List.of()));
        world.pool("a", OptionalLong.of(100), 50, "");

        world.run(20);

        assertThat(world.hosts).allMatch(host -> host.restarts == 0 && host.pool == 0);
        assertThat(world.statuses.get(0).conditions().get(0).message()).contains("shop/db-1-0");
    }

    @Test
    void aPoolThatSomeoneShrankIsRaisedWithNoRestartAndWhatTheySetIsTheirs() {
        world.pool("a", OptionalLong.of(500), 50, "");
        world.run(60);
        SimulatedHost host = world.host("a1");
        host.pool = 200;

        world.run(20);
        assertThat(host.pool).isEqualTo(500);
        assertThat(host.restarts).isOne();

        world.pools.clear();
        world.run(80);
        assertThat(host.pool).isEqualTo(200);
    }

    @Test
    void aLookAtANodeLeavesAloneWhatSomeoneHasJustAdded() {
        world.pool("a", OptionalLong.of(500), 50, "");
        world.run(60);
        world.host("a1").pool += 20;

        world.ledger = PoolLedger.EMPTY;
        world.run(20);

        assertThat(world.host("a1").pool).isEqualTo(520);
        assertThat(world.statuses.get(0).nodes().get(0).added()).isEqualTo(500);
    }

    @Test
    void aSelectorThatMatchesNoNodeIsNotReady() {
        world.pool("typo", OptionalLong.empty(), 50, "");

        world.run(1);

        assertThat(world.statuses.get(0).conditions().get(0).reason()).isEqualTo(Reason.NoEligibleNode);
    }

    @Test
    void aDeletedPoolGivesBackOnlyTheIdlePagesThatItAdded() {
        world.hosts.set(1, new SimulatedHost("a2", 150));
        world.pool("a", OptionalLong.of(500), 50, "");
        world.run(60);
        world.cluster("x-", 1, 300);

        world.pools.clear();
        world.run(80);

        assertThat(world.hosts).extracting(host -> host.pool).containsExactly(300L, 150L, 0L);
        assertThat(world.ledger).isEqualTo(PoolLedger.EMPTY);
    }

    @ParameterizedTest
    @CsvSource({
        "Talos (v1.12.0), talos",
        "Bottlerocket OS 1.50.0 (aws-k8s-1.34), bottlerocket",
        "Red Hat Enterprise Linux CoreOS 9.6 (Plow), openshift"
    })
    void noAgentRunsWhereTheSystemSetsThePool(String system, String platform) {
        world.pool("a", OptionalLong.of(10), 50, "");
        PoolNode usual = world.host("a1").observed();

        PoolPlan plan = PoolPlanner.plan(new PoolSnapshot(
                true,
                List.copyOf(world.pools.values()),
                List.of(new PoolNode(usual.view(), "boot", system, usual.capacity())),
                List.of(),
                PoolLedger.EMPTY,
                Optional.empty(),
                false,
                Map.of(),
                Instant.EPOCH));

        assertThat(plan.agent()).isEmpty();
        assertThat(plan.labels()).isEmpty();
        assertThat(plan.statuses().get(0).conditions().get(2).message()).contains("pool-config " + platform);
    }

    @ParameterizedTest
    @CsvSource({"30m, 1800", "1h 30min, 5400", "2D, 172800", "45s, 45", "10s,", "30,", "'',", "soon,"})
    void releaseAfterIsReadAsPeopleTypeIt(String typed, Long seconds) {
        List<Problem> problems = new ArrayList<>();

        Optional<PoolSpec> spec =
                PoolSpec.read(Map.of("a", "b"), "2MB", OptionalLong.empty(), 50, typed, problems::add);

        assertThat(spec.map(found -> found.releaseAfter().toSeconds())).isEqualTo(Optional.ofNullable(seconds));
        assertThat(problems).hasSize(seconds == null ? 1 : 0);
    }
}
