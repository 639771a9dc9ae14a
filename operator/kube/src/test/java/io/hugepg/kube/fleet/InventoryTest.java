package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Manifests.node;
import static io.hugepg.kube.fleet.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeCondition;
import io.fabric8.kubernetes.api.model.Pod;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InventoryTest {
    private final List<String> told = new ArrayList<>();
    private final Inventory inventory = new Inventory(told::add, () -> told.add("room"));

    @BeforeEach
    void twoNodes() {
        inventory.putNode(node("a", "1Gi", "1"));
        inventory.putNode(node("b", "1Gi", "1"));
        assertThat(told).containsExactly("a", "room", "b", "room");
        told.clear();
    }

    @Test
    void aHeartbeatTellsNobodyAndRebuildsNothingYetAdvancesTheVersion() {
        Site before = inventory.site("db");
        inventory.putNode(node("a", "1Gi", "2"));
        assertThat(told).isEmpty();
        assertThat(inventory.site("db").nodes()).isSameAs(before.nodes());
        assertThat(inventory.node("a").orElseThrow().getMetadata().getResourceVersion())
                .isEqualTo("2");
    }

    @Test
    void aNodeKeepsOnlyWhatIsRead() {
        Node node = inventory.node("a").orElseThrow();
        assertThat(node.getMetadata().getAnnotations()).containsOnlyKeys("hugepg.io/inspect");
        assertThat(node.getStatus().getImages()).isEmpty();
        assertThat(node.getStatus().getConditions())
                .extracting(NodeCondition::getType)
                .containsExactly("Ready");
        assertThat(node.getStatus().getNodeInfo().getKernelVersion()).isEqualTo("7.0.1");
    }

    @Test
    void aLargerPoolAndADeletionAreTold() {
        inventory.putNode(node("a", "2Gi", "2"));
        inventory.removeNode("b");
        assertThat(told).containsExactly("a", "room", "b", "room");
        assertThat(inventory.site("db").nodes())
                .extracting(node -> node.free("hugepages-2Mi"))
                .containsExactly(2L << 30);
    }

    @Test
    void pagesCountFromBindingUntilThePodFinishes() {
        inventory.putPod(pod("x", "", "200Mi", "Pending"));
        assertThat(inventory.site("db").pod("x")).isPresent();
        assertThat(told).isEmpty();
        inventory.putPod(pod("x", "a", "200Mi", "Pending"));
        inventory.putPod(pod("x", "a", "200Mi", "Running"));
        assertThat(told).containsExactly("a");
        assertThat(inventory.requestedPages("a")).isEqualTo(Map.of(PageSize.MI_2, 100L));
        inventory.putPod(pod("x", "a", "200Mi", "Succeeded"));
        assertThat(told).containsExactly("a", "a", "room");
        assertThat(inventory.requestedPages("a")).isEmpty();
    }

    @Test
    void aPodWithoutPagesRebuildsOnlyItsNodeAndIsNoNodeChange() {
        Site before = inventory.site("db");
        inventory.putPod(pod("x", "a", "0", "Running"));
        Site after = inventory.site("db");
        assertThat(told).isEmpty();
        assertThat(after.nodes()).extracting(node -> node.free("cpu")).containsExactly(3000L, 4000L);
        assertThat(after.nodes().get(1)).isSameAs(before.nodes().get(1));
    }

    @Test
    void theSiteAlwaysEqualsOneBuiltFromScratch() {
        Random random = new Random(1);
        Affinity apart = Manifests.yaml(
                Affinity.class,
                "podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: pool}]}");
        Map<String, PodView> expected = new HashMap<>();
        for (int step = 0; step < 300; step++) {
            String name = "p" + random.nextInt(6);
            if (random.nextInt(4) == 0) {
                inventory.removePod("db", name);
                expected.remove(name);
            } else {
                Pod pod = pod(
                        name, List.of("", "a", "b").get(random.nextInt(3)), 2 * random.nextInt(3) + "Mi", "Running");
                pod.getSpec().setAffinity(random.nextBoolean() ? apart : null);
                inventory.putPod(pod);
                expected.put(name, PodViews.read(pod, new Interner()).orElseThrow());
            }
            Site site = inventory.site("db");
            List<PodView> bound = expected.values().stream()
                    .filter(pod -> !pod.node().isEmpty())
                    .toList();
            assertThat(site.pods()).containsExactlyInAnyOrderElementsOf(expected.values());
            assertThat(site.nodes()).flatExtracting(NodeView::pods).containsExactlyInAnyOrderElementsOf(bound);
            assertThat(site.repelling())
                    .containsExactlyInAnyOrderElementsOf(
                            bound.stream().filter(pod -> !pod.apart().isEmpty()).toList());
        }
    }
}
