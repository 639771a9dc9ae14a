package io.hugepg.core.placement;

import static io.hugepg.core.memory.PageSize.GI_1;
import static io.hugepg.core.memory.PageSize.MI_2;
import static io.hugepg.core.placement.Examples.GI;
import static io.hugepg.core.placement.Examples.OF_SHOP;
import static io.hugepg.core.placement.Examples.SHOP;
import static io.hugepg.core.placement.Examples.among;
import static io.hugepg.core.placement.Examples.db;
import static io.hugepg.core.placement.Examples.instances;
import static io.hugepg.core.placement.Examples.outcome;
import static io.hugepg.core.placement.Examples.pages;
import static io.hugepg.core.placement.Examples.pinned;
import static io.hugepg.core.placement.Examples.requests;
import static io.hugepg.core.placement.Examples.selecting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PlacementTest {
    private static final String NO_NODE = "NoEligibleNode";
    private static final String NO_PAGES = "InsufficientHugePages";
    private static final String NO_ROOM = "InsufficientResources";
    private static final String ZONE = "topology.kubernetes.io/zone";
    private static final List<Demand> ONE = instances(1, Footprint.NONE);

    @ParameterizedTest(name = "{0}")
    @MethodSource({"resources", "nodes", "rollouts", "neighbours"})
    void places(String behaviour, SiteBuilder site, List<Demand> demands, String expected) {
        assertThat(outcome(site, demands)).isEqualTo(expected);
    }

    static Stream<Arguments> resources() {
        return Stream.of(
                arguments("an exact fit", pool(100), instances(1, pages(100)), "a"),
                arguments("one page short", pool(99), instances(1, pages(100)), NO_PAGES),
                arguments("another size is no use", db().node("a").pages(GI_1, 9), instances(1, pages(1)), NO_PAGES),
                arguments(
                        "other pods' pages are taken",
                        pool(100).pod("web", "x", Map.of(), pages(1)),
                        instances(1, pages(100)),
                        NO_PAGES),
                arguments(
                        "a pending pod holds nothing",
                        pool(100).pending("x", Map.of(), pages(1)),
                        instances(1, pages(100)),
                        "a"),
                arguments("cpu", db().node("a").cpu(999), instances(1, requests("cpu", 1000)), NO_ROOM),
                arguments(
                        "a limit alone is also the request",
                        db().node("a").cpu(999),
                        instances(1, new Footprint(Map.of(), Map.of("cpu", 1000L))),
                        NO_ROOM),
                arguments(
                        "memory",
                        db().node("a").memory(Bytes.gibi(1)),
                        instances(1, requests("memory", GI + 1)),
                        NO_ROOM),
                arguments("the pod count", db().node("a").offers("pods", 1), instances(2, Footprint.NONE), NO_ROOM),
                arguments(
                        "a zero request ignores an overfull node",
                        pool(1).pod("x", Map.of(), pages(5)),
                        instances(1, pages(0)),
                        "a"),
                arguments(
                        "absurd requests do not wrap around",
                        db().node("a")
                                .pod("x", Map.of(), requests("cpu", Long.MAX_VALUE))
                                .pod("y", Map.of(), requests("cpu", Long.MAX_VALUE)),
                        instances(1, requests("cpu", 1)),
                        NO_ROOM),
                arguments(
                        "distinct nodes first, then shared",
                        pool(300).node("b").pages(MI_2, 300),
                        instances(3, pages(100)),
                        "a b a"),
                arguments(
                        "away from the cluster's other pods",
                        db().node("a").pod("shop-9", SHOP, Footprint.NONE).node("b"),
                        ONE,
                        "b"),
                arguments(
                        "a namesake cluster elsewhere is no kin",
                        db().node("a")
                                .pod("web", "shop-9", SHOP, Footprint.NONE)
                                .node("b"),
                        ONE,
                        "a"));
    }

    static Stream<Arguments> nodes() {
        NodeRule rule = new NodeRule(new LabelRule("k", LabelRule.Operator.Lt, List.of("700")), "too new", "Wait.");
        return Stream.of(
                arguments("no nodes", db(), ONE, NO_NODE),
                arguments("cordoned", db().node("a").cordoned(true), ONE, NO_NODE),
                arguments("a tolerated cordon", db().node("a").cordoned(true), tolerating("", true, "", ""), "a"),
                arguments("not ready", db().node("a").ready(false), tolerating("", true, "", ""), NO_NODE),
                arguments("a taint", tainted("NoExecute"), ONE, NO_NODE),
                arguments("a soft taint", tainted("PreferNoSchedule"), ONE, "a"),
                arguments("a tolerated taint", tainted("NoSchedule"), tolerating("k", false, "v", ""), "a"),
                arguments("another value", tainted("NoSchedule"), tolerating("k", false, "w", ""), NO_NODE),
                arguments("another effect", tainted("NoSchedule"), tolerating("k", true, "", "NoExecute"), NO_NODE),
                arguments(
                        "a node selector",
                        zones(),
                        instances(1, Footprint.NONE, selecting(Map.of(ZONE, "2"), NodeSelector.ANY)),
                        "c"),
                arguments(
                        "node affinity",
                        zones(),
                        instances(1, Footprint.NONE, selecting(Map.of(), NodeSelector.named("b"))),
                        "b"),
                arguments(
                        "a rule needs its label, as a number",
                        db().node("a")
                                .node("b")
                                .label("k", "x")
                                .node("c")
                                .label("k", "700")
                                .node("d")
                                .label("k", "618"),
                        instances(
                                1,
                                Footprint.NONE,
                                Constraints.NONE.withRules(List.of(rule)).withRules(List.of())),
                        "d"));
    }

    static Stream<Arguments> rollouts() {
        return Stream.of(
                arguments(
                        "the old pod is credited",
                        pool(100).pod("shop-1", SHOP, pages(80)),
                        instances(1, pages(100)),
                        "a"),
                arguments(
                        "its slot too", db().node("a").offers("pods", 1).pod("shop-1", SHOP, Footprint.NONE), ONE, "a"),
                arguments(
                        "only on its own node",
                        pool(50).node("b").pages(MI_2, 80).pod("shop-1", SHOP, pages(80)),
                        instances(1, pages(100)),
                        NO_PAGES),
                arguments(
                        "not a namesake elsewhere",
                        pool(100).pod("web", "shop-1", SHOP, pages(80)),
                        instances(1, pages(100)),
                        NO_PAGES),
                arguments(
                        "not before its turn",
                        shared(),
                        List.of(pinned("shop-1", pages(80), "a"), pinned("shop-2", pages(20), "a")),
                        NO_PAGES),
                arguments(
                        "but from then on",
                        shared(),
                        List.of(pinned("shop-2", pages(20), "a"), pinned("shop-1", pages(80), "a")),
                        "a a"),
                arguments(
                        "a volume holds the pod to its node",
                        pool(50).node("b").pages(MI_2, 500),
                        List.of(pinned("shop-1", pages(100), "a")),
                        NO_PAGES),
                arguments(
                        "a pod stays where it was",
                        db().node("a").node("b").pod("shop-1", SHOP, Footprint.NONE),
                        ONE,
                        "b"),
                arguments(
                        "a later pod's volume keeps its node",
                        pool(100).node("b").pages(MI_2, 100),
                        List.of(instances(1, pages(100)).get(0), pinned("shop-2", pages(100), "a")),
                        "b a"));
    }

    static Stream<Arguments> neighbours() {
        PodTerm shop = PodTerm.of(ZONE, OF_SHOP);
        PodTerm web = PodTerm.of(ZONE, LabelRule.equal("app", "web"));
        PodTerm anywhere = new PodTerm(ZONE, List.of(OF_SHOP), List.of(), List.of(List.of()), List.of(), List.of());
        PodTerm sameCluster =
                new PodTerm(ZONE, List.of(), List.of(), List.of(), List.of("hugepg.io/cluster"), List.of());
        Constraints apart = among(List.of(), List.of(shop));
        Constraints even = among(List.of(), List.of(), new Spread(shop, 1, 1, true, false));
        return Stream.of(
                arguments("anti-affinity by zone", zones(), instances(2, Footprint.NONE, apart), "a c"),
                arguments("too few zones", zones(), instances(3, Footprint.NONE, apart), NO_NODE),
                arguments(
                        "the old pod does not repel its replacement",
                        db().node("a").label(ZONE, "1").pod("db", "shop-1", SHOP, Footprint.NONE, shop),
                        instances(1, Footprint.NONE, apart),
                        "a"),
                arguments(
                        "matchLabelKeys",
                        zones().pod("x", Map.of("hugepg.io/cluster", "other"), Footprint.NONE),
                        instances(2, Footprint.NONE, among(List.of(), List.of(sameCluster))),
                        "a c"),
                arguments(
                        "anti-affinity across namespaces",
                        zones().pod("web", "x", SHOP, Footprint.NONE),
                        instances(2, Footprint.NONE, among(List.of(), List.of(anywhere))),
                        NO_NODE),
                arguments(
                        "another pod's anti-affinity",
                        zones().node("0").label(ZONE, "1").pod("web", "x", Map.of(), Footprint.NONE, anywhere),
                        ONE,
                        "c"),
                arguments(
                        "which keeps to its namespace",
                        db().node("a").label(ZONE, "1").pod("web", "x", Map.of(), Footprint.NONE, shop),
                        ONE,
                        "a"),
                arguments(
                        "affinity",
                        zones().pod("x", Map.of("app", "web"), Footprint.NONE),
                        instances(1, Footprint.NONE, among(List.of(web), List.of())),
                        "c"),
                arguments(
                        "affinity to nothing",
                        zones(),
                        instances(1, Footprint.NONE, among(List.of(web), List.of())),
                        NO_NODE),
                arguments(
                        "the first of its own kind goes anywhere",
                        zones(),
                        instances(3, Footprint.NONE, among(List.of(shop), List.of())),
                        "a b a"),
                arguments("spread", zones(), instances(4, Footprint.NONE, even), "a c b c"),
                arguments(
                        "a cordoned zone still counts",
                        zones().cordoned(true),
                        instances(2, Footprint.NONE, even),
                        NO_NODE),
                arguments("spread needs the key", db().node("a"), instances(1, Footprint.NONE, even), NO_NODE),
                arguments(
                        "minDomains",
                        zones(),
                        instances(3, Footprint.NONE, among(List.of(), List.of(), new Spread(shop, 1, 3, true, false))),
                        NO_NODE),
                arguments(
                        "a tainted zone is left out on request",
                        zones().taint("k", "", "NoSchedule"),
                        instances(2, Footprint.NONE, among(List.of(), List.of(), new Spread(shop, 1, 1, true, true))),
                        "a b"));
    }

    private static SiteBuilder pool(long pages) {
        return db().node("a").pages(MI_2, pages);
    }

    private static SiteBuilder shared() {
        return pool(100).pod("shop-1", SHOP, pages(50)).pod("shop-2", SHOP, pages(50));
    }

    private static SiteBuilder tainted(String effect) {
        return db().node("a").taint("k", "v", effect);
    }

    private static SiteBuilder zones() {
        return db().node("a")
                .label(ZONE, "1")
                .node("b")
                .label(ZONE, "1")
                .node("c")
                .label(ZONE, "2");
    }

    private static List<Demand> tolerating(String key, boolean anyValue, String value, String effect) {
        return instances(
                1, Footprint.NONE, selecting(Map.of(), NodeSelector.ANY, new Toleration(key, anyValue, value, effect)));
    }
}
