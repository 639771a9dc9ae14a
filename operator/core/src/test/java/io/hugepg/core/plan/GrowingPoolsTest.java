package io.hugepg.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.ledger.InstanceRecord;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.PageWant;
import io.hugepg.core.placement.SiteBuilder;
import io.hugepg.core.plan.step.Plan;
import io.hugepg.core.plan.step.Step;
import io.hugepg.core.spec.ClusterSpec;
import io.hugepg.core.status.Progress;
import io.hugepg.core.status.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a cluster's planner asks of HugePagePools, and how it waits for them. */
class GrowingPoolsTest extends PlacedByHand {
    private static final String ZONE = "topology.kubernetes.io/zone";

    @ParameterizedTest
    @EnumSource(names = {"REQUIRED", "PREFERRED"})
    void newInstancesStayStoppedUntilNodesInTwoZonesHaveGrown(ClusterSpec.Policy policy) {
        spec.instances = 2;
        spec.policy = policy;
        pages(0, 0);
        assertThat(sized().wants()).extracting(PageWant::node).containsOnly("a", "c");

        pages(1000, 0);
        assertThat(condition("Ready").reason()).isEqualTo(Reason.PoolGrowing);
        assertThat(ledger.orElseThrow().members().values())
                .hasSize(2)
                .allMatch(member -> member.stopped() && member.shape().pages() != null);

        pages(1000, 1000);
        assertThat(pass().ledger().members().values()).noneMatch(InstanceRecord::stopped);
    }

    @Test
    void aResizeAsksForPagesWhereTheVolumeIsAndStopsNothingMeanwhile() {
        pages(200, 0);
        sized();
        run();
        spec.parameters.put("shared_buffers", "1GB");

        Plan plan = sized();

        assertThat(plan.wants())
                .singleElement()
                .matches(want -> want.node().equals("a") && want.pages().count() > 512);
        assertThat(plan.progress())
                .isInstanceOfSatisfying(
                        Progress.Blocked.class,
                        blocked -> assertThat(blocked.reason()).isEqualTo(Reason.PoolGrowing));
        assertThat(plan.steps()).noneMatch(Step.ReplacePod.class::isInstance);
    }

    @Test
    void aSizeBeyondTheCeilingAsksForNothingAndSaysSo() {
        pages(0, 0);
        spec.parameters.put("shared_buffers", "8GB");

        assertThat(sized().wants()).isEmpty();
        assertThat(condition("Schedulable").message()).contains("maxMemoryPercent");
    }

    @Test
    void poolsGrowForAsManyNewInstancesAsTheyCanHold() {
        pages(0, 0);
        spec.instances = 4;
        spec.parameters.put("shared_buffers", "3GB");

        assertThat(sized().wants()).extracting(PageWant::node).containsOnly("a", "b", "c");
    }

    @Test
    void aRebuildOntoAnotherNodeWaitsForItsPages() {
        runTwo();
        String label = NodeLabels.mostPages(PageSize.MI_2);
        site = SiteBuilder.site("ns")
                .node("a")
                .pages(PageSize.MI_2, 200)
                .pod("db-1-0", InstanceLabels.ofInstance("db", "db-1"), SiteBuilder.footprint(PageSize.MI_2, 200))
                .node("b")
                .cordoned(true)
                .node("c")
                .label(label, "2000")
                .build();
        requests = requests.withRebuild("db-2");

        Plan plan = pass();

        assertThat(plan.wants()).extracting(PageWant::pod, PageWant::node).containsExactly(tuple("db-2-0", "c"));
        assertThat(plan.steps()).noneMatch(Step.DropClaim.class::isInstance);
    }

    private void pages(long onA, long onC) {
        String label = NodeLabels.mostPages(PageSize.MI_2);
        site = SiteBuilder.site("ns")
                .node("a")
                .label(label, "2000")
                .label(ZONE, "one")
                .pages(PageSize.MI_2, onA)
                .node("b")
                .label(label, "2000")
                .label(ZONE, "one")
                .node("c")
                .label(label, "2000")
                .label(ZONE, "two")
                .pages(PageSize.MI_2, onC)
                .build();
    }
}
