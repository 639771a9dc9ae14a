package io.hugepg.core.node;

import static io.hugepg.core.node.ExampleNodes.node;
import static io.hugepg.core.node.ExampleNodes.pages;
import static io.hugepg.core.node.ExampleNodes.probe;
import static io.hugepg.core.node.ExampleNodes.probed;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.kernel.Preemption;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.PoolNorm.Shape;
import io.hugepg.core.status.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeReportTest {
    private static final ProbeHistory NEVER = ProbeHistory.none("boot");
    private static final NodeFacts NODE = node(100);

    private static NodeReport report(NodeFacts node, ProbeHistory history) {
        return NodeReport.of(node, Map.of(), history, PoolNorm.NONE);
    }

    private static boolean eligible(NodeReport report) {
        return NodeLabels.healthyPool(PageSize.MI_2).match().matches(report.labels());
    }

    private static void assertWarns(NodeReport report, Reason reason, String... text) {
        assertThat(report.warnings()).extracting(Warning::reason).containsExactly(reason);
        assertThat(report.warnings().get(0).message()).contains(text);
    }

    @Test
    void aHealthyNodeHasEveryLabelAndNoWarning() {
        NodeReport report = NodeReport.of(NODE, pages(30), probed(NODE, "100 100 0 0"), PoolNorm.NONE);
        assertThat(report.warnings()).isEmpty();
        assertThat(report.pools().get(0).available()).isEqualTo(70);
        assertThat(report.labels())
                .isEqualTo(Map.of(
                        "hugepg.io/pool", "db",
                        "hugepg.io/kernel", "6.12",
                        "hugepg.io/kernel-code", "6012",
                        "hugepg.io/preemption", "voluntary",
                        "hugepg.io/shared-memory-thp", "false",
                        "hugepg.io/pages-in-memory-limit", "false",
                        "hugepg.io/hugepages-2Mi", "healthy"));
    }

    @Test
    void pagesReservedAfterTheKubeletStartedAskForItsRestart() {
        NodeReport report = report(node(0), probed(node(0), "512 512 0 0"));
        assertWarns(report, Reason.PagesNotAdvertised, "512 × 2Mi", "Restart the kubelet");
        assertThat(eligible(report)).isTrue();
    }

    @Test
    void advertisedPagesThatAreGoneExcludeTheNodeAtOnce() {
        NodeReport report = report(NODE, probed(NODE, "40 40 0 0"));
        assertWarns(report, Reason.PagesGone, "60 gone", "Raise the pool to 100");
        assertThat(eligible(report)).isFalse();
    }

    @Test
    void pagesThatAHostProcessHoldsExcludeTheNodeOnceConfirmedAndUntilReleased() {
        ProbeHistory once = probed(NODE, "100 90 30 0");
        assertThat(eligible(report(NODE, once))).isTrue();

        ProbeHistory twice = probe(once, NODE, "100 90 30 0", 0, 0);
        assertWarns(report(NODE, twice), Reason.PagesHeld, "at least 40");
        assertThat(eligible(report(NODE, twice))).isFalse();

        assertThat(eligible(report(NODE, probe(twice, NODE, "100 100 0 0", 0, 0))))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"60, 60", "0, 60", "60, 0"})
    void aPodThatRunsStartsOrEndsDuringAProbeExplainsItsPages(long before, long after) {
        ProbeHistory history =
                probe(probe(NEVER, NODE, "100 40 0 0", before, after), NODE, "100 40 0 0", before, after);
        assertThat(report(NODE, history).pools().get(0).health()).contains(new PoolHealth.Healthy());
    }

    @Test
    void aKubeletThatAdvertisesMoreIsNotJudgedByAnOlderProbe() {
        NodeReport report = report(node(200), probed(NODE, "100 100 0 0"));
        assertThat(report.warnings()).isEmpty();
        assertThat(eligible(report)).isTrue();
    }

    @Test
    void whenNoProbeCanRunTheNodeStillTakesADefaultCluster() {
        NodeReport report = report(NODE, NEVER.failed(ExampleNodes.start(NODE, 0), ExampleNodes.NOON, "no quota"));
        assertWarns(report, Reason.ProbeFailed, "no quota");
        assertThat(report.labels()).containsOnlyKeys(NodeLabels.POOL, NodeLabels.KERNEL, NodeLabels.KERNEL_CODE);
        assertThat(report.pools().get(0).available()).isEqualTo(100);
        assertThat(eligible(report)).isTrue();
    }

    @Test
    void anAdministratorsWordBeatsTheProbe() {
        NodeFacts stated = node(100, "6.12.1", "large", " Lazy ", "");
        NodeReport report = report(stated, probed(stated, "100 100 0 0"));
        assertThat(report.labels()).containsEntry(NodeLabels.PREEMPTION, "lazy");
        assertThat(report.preemption().certainty()).isEqualTo(Preemption.Certainty.STATED);
    }

    @Test
    void aStatedModeThatIsNoModeIsReported() {
        assertWarns(report(node(0, "6.12.1", "large", "lazzy", ""), NEVER), Reason.BadStatedPreemption, "lazy or rt");
    }

    @Test
    void aWindowsReleaseIsNoKernelVersion() {
        NodeFacts windows = new NodeFacts(
                "db", "", false, "amd64", "10.0.17763.1", "", true, Map.of(), Map.of(), Optional.empty(), "");
        assertThat(report(windows, NEVER).labels()).containsOnlyKeys(NodeLabels.POOL);
        assertThat(windows.pooled()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "100, 6.12.1, large, , ",
        "50, 6.12.1, small, , ",
        "0, 6.12.1, large, PageDrift, no 2Mi pages",
        "0, 6.12.1, small, PageDrift, no 2Mi pages",
        "50, 6.12.1, large, PageDrift, have 100 × 2Mi",
        "100, 7.0.1, large, KernelDrift, mostly runs 6.12.1"
    })
    void aNodeThatDiffersFromItsPoolIsReported(long pages, String release, String type, Reason reason, String text) {
        NodeFacts odd = node(pages, release, type, null, "");
        Map<Shape, Integer> shapes = new HashMap<>(Map.of(Shape.of(NODE), 2));
        shapes.merge(Shape.of(odd), 1, Integer::sum);
        PoolNorm norm = PoolNorm.of(shapes);

        assertThat(NodeReport.of(NODE, Map.of(), NEVER, norm).warnings()).isEmpty();
        NodeReport report = NodeReport.of(odd, Map.of(), NEVER, norm);
        if (reason == null) {
            assertThat(report.warnings()).isEmpty();
        } else {
            assertWarns(report, reason, text);
        }
    }

    @Test
    void nodesWithoutPagesAreReportedEvenWhenTheyAreMostOfThePool() {
        PoolNorm norm = PoolNorm.of(Map.of(Shape.of(NODE), 1, Shape.of(node(0)), 9));
        assertWarns(NodeReport.of(node(0), Map.of(), NEVER, norm), Reason.PageDrift, "pool db");
    }

    @Test
    void aLabelPatchTouchesOnlyTheOperatorsOwnLabels() {
        Map<String, String> current = Map.of(
                "zone", "a",
                "hugepg.io/stated-preemption", "none",
                "hugepg.io/pool", "db",
                "hugepg.io/kernel", "6.1",
                "hugepg.io/hugepages-1Gi", "short");
        assertThat(NodeLabels.changes(current, Map.of("hugepg.io/pool", "db", "hugepg.io/kernel", "7.0")))
                .hasSize(2)
                .containsEntry("hugepg.io/kernel", "7.0")
                .containsEntry("hugepg.io/hugepages-1Gi", null);
    }
}
