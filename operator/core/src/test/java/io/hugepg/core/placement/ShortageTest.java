package io.hugepg.core.placement;

import static io.hugepg.core.memory.PageSize.MI_2;
import static io.hugepg.core.placement.Examples.GI;
import static io.hugepg.core.placement.Examples.db;
import static io.hugepg.core.placement.Examples.instances;
import static io.hugepg.core.placement.Examples.message;
import static io.hugepg.core.placement.Examples.pages;
import static io.hugepg.core.placement.Examples.pinned;
import static io.hugepg.core.placement.Examples.selecting;
import static io.hugepg.core.placement.Examples.shortage;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.status.Reason;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortageTest {
    private static final String TAG = "k8s.io/cluster-autoscaler/node-template/resources/hugepages-2Mi";

    @Test
    void givesTheNeedTheShortfallPerPoolAndTheFix() {
        SiteBuilder site = db().node("a").pool("db-xl").pages(MI_2, 17000);
        Stream.of("b", "c").forEach(name -> site.node(name).pool("db-large").pages(MI_2, 16384));
        Stream.of("d", "e", "f", "g").forEach(name -> site.node(name).label("karpenter.sh/nodepool", "general"));
        assertThat(shortage(site, instances(3, pages(16800))).explain(Optional.of(Bytes.gibi(32))))
                .isEqualTo(
                        "Needs 16800 × 2Mi for each of 3 pods; 1 fits."
                                + " Pool db-large: 2 nodes have 16384 free (416 short)."
                                + " Pool db-xl: 1 node has 200 free (16600 short)."
                                + " Pool general: 4 nodes have no 2Mi pages."
                                + " Raise pool db-large to 16800 pages a node and restart the kubelets, or lower shared_buffers to 31GB.");
    }

    @Test
    void suggestsNoLowerBuffersWhenThePoolIsSpent() {
        SiteBuilder site = db().node("a").pages(MI_2, 600).pod("x", Map.of(), pages(590));
        assertThat(shortage(site, instances(1, pages(550))).explain(Optional.of(Bytes.gibi(1))))
                .endsWith("Raise pool default to 1140 pages a node and restart the kubelets.");
    }

    @Test
    void promisesNothingOfMorePagesWhenCpuIsShortToo() {
        Footprint both = new Footprint(Map.of("cpu", 2000L, "hugepages-2Mi", GI), Map.of());
        assertThat(message(db().node("a").cpu(500).pages(MI_2, 500), instances(1, both)))
                .isEqualTo("Needs 512 × 2Mi and 2 cpu for shop-1. Pool default: 1 node has 500 free (12 short)"
                        + " and 500m cpu free (1500m short). Add a node with room, or ask for less.");
    }

    @Test
    void namesTheTagAndTheOverlayWhenNoNodeDeclaresPages() {
        assertThat(message(db().node("a"), instances(1, pages(100))))
                .contains("Reserve 100 × 2Mi", TAG, "Karpenter NodeOverlay");
    }

    @Test
    void namesTheTagAndTheOverlayWhenTheSelectedPoolIsScaledToZero() {
        Constraints pool = selecting(Map.of("pool", "db"), NodeSelector.ANY);
        SiteBuilder site = db().node("a").pages(MI_2, 500);
        assertThat(message(site, instances(1, pages(100), pool)))
                .contains("outside the node selector", TAG, "Karpenter NodeOverlay");
        assertThat(message(site, instances(1, Footprint.NONE, pool))).contains("node-template/label/");
        assertThat(message(db(), instances(1, pages(100)))).contains("There are no nodes.", TAG);
    }

    @Test
    void speaksOnlyOfTheVolumesNode() {
        SiteBuilder site = db().node("a").node("b").pool("other").pages(MI_2, 500);
        assertThat(message(site, List.of(pinned("shop-1", pages(100), "a"))))
                .isEqualTo("Needs 100 × 2Mi for shop-1, where its volume is. Pool default: node a has no 2Mi pages."
                        + " Reserve 100 × 2Mi on that node and restart its kubelet, or change spec.hugePages.");
        assertThat(message(site, List.of(pinned("shop-1", pages(100), "gone"))))
                .contains("No node can reach that volume.", "hugepg.io/rebuild");
    }

    @Test
    void explainsARuleWithItsOwnCauseAndFix() {
        NodeRule rule = new NodeRule(
                LabelRule.equal("kernel", "old"), "outside spec.kernel.maxVersion 6.18", "Raise the bound.");
        SiteBuilder site =
                db().node("a").pages(MI_2, 500).node("b").pages(MI_2, 500).node("c");
        Shortage shortage = shortage(site, instances(1, pages(100), Constraints.NONE.withRules(List.of(rule))));
        assertThat(shortage.reason()).isEqualTo(Reason.NoEligibleNode);
        assertThat(shortage.explain(Optional.empty()))
                .contains("2 nodes outside spec.kernel.maxVersion 6.18; 1 node has no 2Mi pages. Raise the bound.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void staysShortAndKeepsTheFixWithThousandsOfPools(boolean tainted) {
        SiteBuilder site = db();
        for (int i = 0; i < 2000; i++) {
            site.node("n" + i).pool("p".repeat(58) + i).pages(MI_2, 1 + i);
            if (tainted) {
                site.taint("k".repeat(300) + i, "", "NoSchedule");
            }
        }
        assertThat(message(site, instances(3, pages(5000))))
                .hasSizeLessThan(1000)
                .contains("more pools.", tainted ? "scheduling.tolerations" : "to 5000 pages a node");
    }
}
