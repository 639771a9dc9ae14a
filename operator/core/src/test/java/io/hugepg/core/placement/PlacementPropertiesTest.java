package io.hugepg.core.placement;

import static io.hugepg.core.memory.PageSize.MI_2;
import static io.hugepg.core.placement.Examples.SHOP;
import static io.hugepg.core.placement.Examples.db;
import static io.hugepg.core.placement.Examples.pages;
import static io.hugepg.core.placement.Examples.pinned;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class PlacementPropertiesTest {
    private static final String PAGES = MI_2.resourceName();

    @Property(seed = "1", tries = 500)
    void aFitNeverOvercommitsANodeAtAnyStep(@ForAll long seed) {
        World world = World.of(seed);
        Site site = world.site(Map.of());
        List<Demand> demands = world.demands(world.need());
        Fit fit = Placement.fit(site, demands);
        expectOften(fit instanceof Fit.Fits);
        if (fit instanceof Fit.Fits fits) {
            List<PodView> pods = new ArrayList<>(site.pods());
            for (Demand demand : demands) {
                NodeView node = site.node(fits.nodeOfPod().get(demand.pod())).orElseThrow();
                pods.removeIf(pod -> pod.name().equals(demand.pod()));
                pods.add(demand.asPod("db", node.name()));
                assertThat(node.cordoned()).isFalse();
                assertThat(demand.volume()).isIn(NodeSelector.ANY, NodeSelector.named(node.name()));
                assertThat(pods.stream()
                                .filter(pod -> pod.node().equals(node.name()))
                                .mapToLong(pod -> pod.footprint().request(PAGES))
                                .sum())
                        .isLessThanOrEqualTo(node.offers(PAGES));
            }
        }
    }

    @Property(seed = "2", tries = 500)
    void newPodsFitExactlyWhenTheNodesHaveThatManyPlaces(@ForAll long seed) {
        World world = World.of(seed);
        Site site = world.site(Map.of());
        long places = site.nodes().stream()
                .filter(node -> !node.cordoned())
                .mapToLong(node -> node.free(PAGES) / MI_2.times(world.need()).value())
                .sum();
        List<Demand> demands = IntStream.rangeClosed(0, (int) places)
                .mapToObj(i -> SiteBuilder.demand("new-" + i, pages(world.need())))
                .toList();
        assertThat(Placement.fit(site, demands)).isInstanceOf(Fit.Short.class);
        assertThat(Placement.fit(site, demands.subList(1, demands.size()))).isInstanceOf(Fit.Fits.class);
    }

    @Property(seed = "3", tries = 1000)
    void followingEitherAdviceCuresTheShortage(@ForAll long seed) {
        World world = World.of(seed);
        String message = Placement.fit(world.site(Map.of()), world.demands(world.need())) instanceof Fit.Short lack
                ? lack.shortage().explain(Optional.of(MI_2.times(world.need() - 10)))
                : "";
        Matcher raise = Pattern.compile("Raise pools? (.*) to (\\d+) pages").matcher(message);
        if (raise.find()) {
            Map<String, Long> raised = new HashMap<>();
            Stream.of(raise.group(1).split(" and ")).forEach(pool -> raised.put(pool, Long.valueOf(raise.group(2))));
            assertThat(Placement.fit(world.site(raised), world.demands(world.need())))
                    .as(message)
                    .isInstanceOf(Fit.Fits.class);
        }
        Matcher lower = Pattern.compile("lower shared_buffers to (\\d+)([MG])B").matcher(message);
        boolean lowered = lower.find();
        expectOften(lowered);
        if (lowered) {
            long need = Long.parseLong(lower.group(1)) * (lower.group(2).equals("G") ? 1024 : 1) / 2 + 10;
            assertThat(Placement.fit(world.site(Map.of()), world.demands(need)))
                    .as(message)
                    .isInstanceOf(Fit.Fits.class);
        }
    }

    private static void expectOften(boolean seen) {
        Statistics.collect(seen);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 10));
    }

    /** Up to five nodes in two pools. Instances that exist come first, and have a volume on their node. */
    private record World(long seed, int nodes, List<Integer> homes, int instances, long need) {
        static World of(long seed) {
            Random random = new Random(seed);
            int nodes = 1 + random.nextInt(5);
            int instances = 1 + random.nextInt(4);
            List<Integer> homes =
                    random.ints(random.nextInt(instances + 1), 0, nodes).boxed().toList();
            return new World(random.nextLong(), nodes, homes, instances, 100 + random.nextInt(900));
        }

        Site site(Map<String, Long> raised) {
            Random random = new Random(seed);
            SiteBuilder site = db();
            for (int n = 0; n < nodes; n++) {
                String pool = "p" + n % 2;
                long used = random.nextInt(300);
                site.node("n" + n)
                        .pool(pool)
                        .cordoned(random.nextInt(10) == 0)
                        .pod("other-" + n, Map.of(), pages(used));
                for (int i = 0; i < homes.size(); i++) {
                    if (homes.get(i) == n) {
                        site.pod("shop-" + i, SHOP, pages(100));
                        used += 100;
                    }
                }
                site.pages(MI_2, Math.max(used + random.nextInt(1200), raised.getOrDefault(pool, 0L)));
            }
            return site.build();
        }

        List<Demand> demands(long count) {
            return IntStream.range(0, instances)
                    .mapToObj(i -> i < homes.size()
                            ? pinned("shop-" + i, pages(count), "n" + homes.get(i))
                            : SiteBuilder.demand("shop-" + i, pages(count)))
                    .toList();
        }
    }
}
