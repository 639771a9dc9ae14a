package io.hugepg.core.placement;

import io.hugepg.core.label.NodeRule;
import io.hugepg.core.memory.Footprint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges nodes for one demand. Of several obstacles it names the one that is hardest to remove. */
final class NodeFilter {
    private final Bookings bookings;
    private final Demand demand;
    private final Neighbours neighbours;
    private final List<String> pageResources;
    private final Map<String, Long> needs = new LinkedHashMap<>();

    NodeFilter(Bookings bookings, Demand demand) {
        this.bookings = bookings;
        this.demand = demand;
        this.neighbours = new Neighbours(bookings, demand);
        Footprint footprint = demand.footprint();
        pageResources = footprint.requests().keySet().stream()
                .filter(resource -> ResourceAmounts.isPages(resource) && footprint.request(resource) > 0)
                .toList();
        pageResources.forEach(resource -> needs.put(resource, footprint.request(resource)));
        needs.putAll(footprint.requests());
        needs.values().removeIf(amount -> amount == 0);
        needs.put(ResourceAmounts.PODS, 1L);
    }

    Optional<Obstacle> obstacle(NodeView node) {
        if (!demand.volume().matches(node)) {
            return Optional.of(Obstacle.VOLUME);
        }
        if (!demand.constraints().selects(node)) {
            return Optional.of(Obstacle.UNSELECTED);
        }
        for (String resource : pageResources) {
            if (node.offers(resource) + headroom(node, resource) == 0) {
                return Optional.of(Obstacle.NO_PAGES);
            }
        }
        return barred(node).or(() -> neighbours.obstacle(node)).or(() -> lacks(node));
    }

    private Optional<Obstacle> barred(NodeView node) {
        Constraints constraints = demand.constraints();
        Optional<NodeRule> broken = constraints.brokenRule(node);
        if (broken.isPresent()) {
            return broken.map(rule -> Obstacle.of(Obstacle.Kind.BARRED, rule.cause(), rule.fix()));
        }
        // A node comes back from its resize, and the choice of nodes must not change meanwhile.
        boolean returning = bookings.growing() && node.resizing();
        if (!node.ready() && !returning) {
            return Optional.of(Obstacle.NOT_READY);
        }
        if (node.cordoned() && !constraints.tolerates(Taint.CORDON)) {
            return Optional.of(Obstacle.CORDONED);
        }
        return (returning ? constraints.tolerating(Taint.PASSING) : constraints)
                .untolerated(node)
                .map(taint -> Obstacle.of(
                        Obstacle.Kind.BARRED, "tainted " + taint, "Tolerate the taint in scheduling.tolerations."));
    }

    private Optional<Obstacle> lacks(NodeView node) {
        List<Obstacle.Lack> lacks = new ArrayList<>();
        needs.forEach((resource, need) -> {
            long free = bookings.free(node, resource) + headroom(node, resource);
            if (resource.equals(ResourceAmounts.MEMORY)) {
                free -= growth(node);
            }
            if (need > free) {
                lacks.add(new Obstacle.Lack(resource, Math.max(0, free), ResourceAmounts.plus(need, -free)));
            }
        });
        // The pool grows while the pod that is to be replaced still has its memory.
        long spare = Math.max(0, node.free(ResourceAmounts.MEMORY));
        if (lacks.isEmpty() && growth(node) > spare) {
            lacks.add(new Obstacle.Lack(ResourceAmounts.MEMORY, spare, growth(node) - spare));
        }
        return lacks.isEmpty() ? Optional.empty() : Optional.of(Obstacle.lacking(lacks));
    }

    /** The bytes by which the node's pools would have to grow for this pod. */
    long growth(NodeView node) {
        return bookings.growing() ? bookings.overdraft(node, needs) : 0;
    }

    private long headroom(NodeView node, String resource) {
        return bookings.growing() && ResourceAmounts.isPages(resource)
                ? Headroom.limit(node, resource) - node.offers(resource)
                : 0;
    }
}
