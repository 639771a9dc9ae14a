package io.hugepg.core.placement;

import io.hugepg.core.label.InstanceLabels;
import io.hugepg.core.memory.HugePages;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The fit check: would the API server admit these pods, and the scheduler find each a node?
 *
 * <p>Demands are placed in order, as a rollout would. The pod that a demand replaces is credited on its own node, and
 * only when that demand's turn comes.
 */
public final class Placement {

    private static final String ZONE = "topology.kubernetes.io/zone";

    private final Site site;
    private final Bookings bookings;
    private final List<Demand> demands;
    private final Map<String, String> nodeOfPod = new LinkedHashMap<>();

    private final Set<String> grown = new TreeSet<>();

    /** A fit, and the pages that HugePagePools must provide or keep for it. */
    public record Outcome(Fit fit, List<PageWant> wants) {}

    private Placement(Site site, List<Demand> demands, boolean growing) {
        this.site = site;
        this.bookings = new Bookings(site, growing);
        this.demands = demands.stream()
                .map(demand -> Admission.withDefaults(site, demand))
                .toList();
    }

    public static Fit fit(Site site, List<Demand> demands) {
        return plan(site, demands).fit();
    }

    /** Pods wait for a pool to grow even if they could share a node now, as their volumes would keep them there. */
    public static Outcome plan(Site site, List<Demand> demands) {
        List<PageWant> wants = List.of();
        if (pooled(site, demands)) {
            Placement future = new Placement(site, demands, true);
            if (future.admitAndPlace() instanceof Fit.Fits) {
                wants = future.wants();
                Optional<PageWant> waiting = wants.stream()
                        .filter(want -> future.grown.contains(want.node()))
                        .findFirst();
                if (waiting.isPresent()) {
                    return new Outcome(
                            new Fit.Short(new PoolGrowth(
                                    waiting.get().pod(), waiting.get().pages(), List.copyOf(future.grown))),
                            wants);
                }
            }
        }
        return new Outcome(new Placement(site, demands, false).admitAndPlace(), wants);
    }

    /** The fit once HugePagePools have grown as far as these pods need. */
    static Fit onceGrown(Site site, List<Demand> demands) {
        return new Placement(site, demands, pooled(site, demands)).admitAndPlace();
    }

    /** The nodes that could each hold the pod, once the pod that it replaces has gone and their pools have grown. */
    public static List<String> candidates(Site site, Demand demand) {
        Placement placement = new Placement(site, List.of(demand), pooled(site, List.of(demand)));
        placement.bookings.remove(demand.pod());
        NodeFilter filter = new NodeFilter(placement.bookings, placement.demands.get(0));
        return site.nodes().stream()
                .filter(node -> filter.obstacle(node).isEmpty())
                .map(NodeView::name)
                .toList();
    }

    private static boolean pooled(Site site, List<Demand> demands) {
        return demands.stream()
                .flatMap(demand -> demand.footprint().pages().stream())
                .map(HugePages::size)
                .distinct()
                .anyMatch(size -> Headroom.anywhere(site, size));
    }

    private List<PageWant> wants() {
        return demands.stream()
                .flatMap(demand -> demand.footprint().pages().stream()
                        .map(pages -> new PageWant(
                                site.namespace(),
                                demand.pod(),
                                Objects.requireNonNull(nodeOfPod.get(demand.pod())),
                                pages,
                                demand.footprint().request(ResourceAmounts.MEMORY))))
                .toList();
    }

    private Fit admitAndPlace() {
        return demands.isEmpty()
                ? new Fit.Fits(Map.of())
                : Admission.refusal(site, demands).<Fit>map(Fit.Short::new).orElseGet(this::placeAll);
    }

    private Fit placeAll() {
        for (int turn = 0; turn < demands.size(); turn++) {
            Optional<NodeView> home = vacate(turn);
            NodeFilter filter = new NodeFilter(bookings, demands.get(turn));
            Optional<NodeView> node = choose(turn, home, filter);
            if (node.isEmpty()) {
                List<Miss> misses = Miss.survey(site.nodes(), filter);
                return new Fit.Short(new NodeShortage(demands, turn, misses, overdraw(turn)));
            }
            if (filter.growth(node.get()) > 0 || node.get().resizing()) {
                grown.add(node.get().name());
            }
            put(turn, node.get());
        }
        return new Fit.Fits(nodeOfPod);
    }

    private Optional<NodeView> vacate(int turn) {
        return bookings.remove(demands.get(turn).pod()).flatMap(old -> site.node(old.node()));
    }

    private void put(int turn, NodeView node) {
        Demand demand = demands.get(turn);
        bookings.add(demand.asPod(site.namespace(), node.name()));
        nodeOfPod.put(demand.pod(), node.name());
    }

    /**
     * The node with the fewest of the pod's kin; among those its old node, else the first by name. The scheduler can choose
     * only among the nodes that were grown, so where pools grow, an emptier zone comes second, and less growth third.
     */
    private Optional<NodeView> choose(int turn, Optional<NodeView> home, NodeFilter filter) {
        Map<String, Integer> kin = kin(demands.get(turn));
        List<NodeSelector> reserved = demands.stream()
                .skip(turn + 1L)
                .map(Demand::volume)
                .filter(volume -> !volume.admitsNewNodes())
                .toList();
        Map<String, Integer> zones = new HashMap<>();
        if (bookings.growing()) {
            kin.forEach((name, count) -> site.node(name)
                    .map(node -> node.labels().get(ZONE))
                    .ifPresent(zone -> zones.merge(zone, count, Integer::sum)));
        }
        NodeView best = null;
        int least = Integer.MAX_VALUE;
        for (int i = home.isPresent() ? -1 : 0; i < site.nodes().size() && least > 0; i++) {
            NodeView node = i < 0 ? home.orElseThrow() : site.nodes().get(i);
            int crowd = 64 * kin.getOrDefault(node.name(), 0)
                    + 4 * zones.getOrDefault(node.labels().getOrDefault(ZONE, ""), 0);
            if (crowd < least && filter.obstacle(node).isEmpty()) {
                // Leave a node to the later pod whose volume is there, if another will do.
                crowd += reserved.stream().anyMatch(volume -> volume.matches(node)) ? 1 : 0;
                crowd += filter.growth(node) > 0 && !node.resizing() ? 2 : 0;
                if (crowd < least) {
                    best = node;
                    least = crowd;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private Map<String, Integer> kin(Demand demand) {
        String cluster = demand.labels().get(InstanceLabels.CLUSTER);
        Map<String, Integer> kin = new HashMap<>();
        bookings.local()
                .filter(pod -> nodeOfPod.containsKey(pod.name())
                        || (cluster != null && cluster.equals(pod.labels().get(InstanceLabels.CLUSTER))))
                .forEach(pod -> kin.merge(pod.node(), 1, Integer::sum));
        return kin;
    }

    /**
     * Places the remaining demands as if pools could stretch, each where the fewest pages are missing, so that the advice
     * is enough for all of them. Empty if more pages would not be enough.
     */
    private Optional<Overdraft> overdraw(int from) {
        Overdraft overdraft = Overdraft.NONE;
        for (int turn = from; turn < demands.size(); turn++) {
            Optional<NodeView> home = vacate(turn);
            NodeFilter filter = new NodeFilter(bookings, demands.get(turn));
            Optional<NodeView> node = choose(turn, home, filter);
            if (node.isEmpty()) {
                Optional<Map.Entry<NodeView, Obstacle>> nearest = site.nodes().stream()
                        .flatMap(any ->
                                filter
                                        .obstacle(any)
                                        .filter(Obstacle::onlyPages)
                                        .map(why -> Map.entry(any, why))
                                        .stream())
                        .min(Comparator.comparingLong(miss -> miss.getValue().gap()));
                if (nearest.isEmpty()) {
                    return Optional.empty();
                }
                NodeView stretched = nearest.get().getKey();
                int sharers = 1 + Collections.frequency(nodeOfPod.values(), stretched.name());
                overdraft = overdraft.plus(
                        stretched, nearest.get().getValue().lacks().get(0), sharers);
                node = Optional.of(stretched);
            }
            put(turn, node.get());
        }
        return Optional.of(overdraft);
    }
}
