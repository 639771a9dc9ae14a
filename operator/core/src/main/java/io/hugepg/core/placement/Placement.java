package io.hugepg.core.placement;

import io.hugepg.core.label.InstanceLabels;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The fit check: would the API server admit these pods, and the scheduler find each a node?
 *
 * <p>Demands are placed in order, as a rollout would. The pod that a demand replaces is credited on its own node, and
 * only when that demand's turn comes.
 */
public final class Placement {

    private final Site site;
    private final Bookings bookings;
    private final List<Demand> demands;
    private final Map<String, String> nodeOfPod = new LinkedHashMap<>();

    private Placement(Site site, List<Demand> demands) {
        this.site = site;
        this.bookings = new Bookings(site);
        this.demands = demands;
    }

    public static Fit fit(Site site, List<Demand> demands) {
        if (demands.isEmpty()) {
            return new Fit.Fits(Map.of());
        }
        List<Demand> admitted = demands.stream()
                .map(demand -> Admission.withDefaults(site, demand))
                .toList();
        return Admission.refusal(site, admitted)
                .<Fit>map(Fit.Short::new)
                .orElseGet(() -> new Placement(site, admitted).placeAll());
    }

    /** The nodes that could each hold the pod, once the pod that it replaces has gone. */
    public static List<String> candidates(Site site, Demand demand) {
        Placement placement = new Placement(site, List.of(Admission.withDefaults(site, demand)));
        placement.bookings.remove(demand.pod());
        NodeFilter filter = new NodeFilter(placement.bookings, placement.demands.get(0));
        return site.nodes().stream()
                .filter(node -> filter.obstacle(node).isEmpty())
                .map(NodeView::name)
                .toList();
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

    /** The node with the fewest of the pod's kin; among those its old node, else the first by name. */
    private Optional<NodeView> choose(int turn, Optional<NodeView> home, NodeFilter filter) {
        Map<String, Integer> kin = kin(demands.get(turn));
        List<NodeSelector> reserved = demands.stream()
                .skip(turn + 1L)
                .map(Demand::volume)
                .filter(volume -> !volume.admitsNewNodes())
                .toList();
        NodeView best = null;
        int least = Integer.MAX_VALUE;
        for (int i = home.isPresent() ? -1 : 0; i < site.nodes().size() && least > 0; i++) {
            NodeView node = i < 0 ? home.orElseThrow() : site.nodes().get(i);
            int crowd = 2 * kin.getOrDefault(node.name(), 0);
            if (crowd < least && filter.obstacle(node).isEmpty()) {
                // Leave a node to the later pod whose volume is there, if another will do.
                crowd += reserved.stream().anyMatch(volume -> volume.matches(node)) ? 1 : 0;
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
