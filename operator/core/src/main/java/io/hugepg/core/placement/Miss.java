package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The nodes of one pool that share an obstacle.
 *
 * @param node the one that comes nearest to fitting
 * @param obstacle that node's
 * @param uneven whether others lack more
 */
record Miss(String pool, int nodes, String node, Obstacle obstacle, boolean uneven) {
    /** Groups the nodes that the filter refuses; the nearest misses come first. */
    static List<Miss> survey(List<NodeView> nodes, NodeFilter filter) {
        Map<Group, Miss> groups = new LinkedHashMap<>();
        for (NodeView node : nodes) {
            filter.obstacle(node).ifPresent(obstacle -> {
                String pool = node.pool();
                List<String> resources =
                        obstacle.lacks().stream().map(Obstacle.Lack::resource).toList();
                groups.merge(
                        new Group(pool, obstacle.kind(), obstacle.cause(), resources),
                        new Miss(pool, 1, node.name(), obstacle, false),
                        Miss::merge);
            });
        }
        return groups.values().stream()
                .sorted(Comparator.comparing(Miss::kind)
                        .thenComparingLong(miss -> miss.obstacle().gap())
                        .thenComparing(Miss::pool))
                .toList();
    }

    private Miss merge(Miss other) {
        Miss nearer = other.obstacle.gap() < obstacle.gap() ? other : this;
        return new Miss(
                pool,
                nodes + other.nodes,
                nearer.node,
                nearer.obstacle,
                uneven || other.obstacle.gap() != obstacle.gap());
    }

    Obstacle.Kind kind() {
        return obstacle.kind();
    }

    /** As in "2 nodes have 16384 free (416 short)". */
    String phrase(String pageSize, boolean byName) {
        String subject = byName && nodes == 1 ? "node " + Prose.clip(node, 63) : Prose.count(nodes, "node");
        String have = nodes == 1 ? " has " : " have ";
        return subject
                + switch (kind()) {
                    case NO_PAGES -> have + "no " + pageSize + " pages";
                    case PAGES, RESOURCES ->
                        have
                                + (uneven ? "at most " : "")
                                + Prose.list(obstacle.lacks().stream()
                                        .map(Miss::phrase)
                                        .toList());
                    default -> " " + Prose.clip(obstacle.cause(), 160);
                };
    }

    private static String phrase(Obstacle.Lack lack) {
        String resource = lack.resource();
        if (resource.equals(ResourceAmounts.PODS)) {
            return "no room for another pod";
        }
        return PageSize.ofResource(resource)
                .map(size -> size.pagesIn(new Bytes(lack.free())) + " free (" + size.pagesFor(new Bytes(lack.missing()))
                        + " short)")
                .orElseGet(() -> "%s %s free (%s short)"
                        .formatted(
                                ResourceAmounts.show(resource, lack.free()),
                                resource,
                                ResourceAmounts.show(resource, lack.missing())));
    }

    private record Group(String pool, Obstacle.Kind kind, String cause, List<String> resources) {}
}
