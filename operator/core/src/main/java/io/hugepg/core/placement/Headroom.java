package io.hugepg.core.placement;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How far a HugePagePool may still grow a node's pool. The node's labels say so, and the pages come out of its memory. */
public final class Headroom {
    /** A benchmark's arm on base pages needs more memory than the others need pages. */
    private static final int BENCHMARK_SHARE = 3;

    private Headroom() {}

    /** In bytes, and never below what the node offers now. */
    static long limit(NodeView node, String resource) {
        long stated = PageSize.ofResource(resource)
                .map(size ->
                        size.times(NodeLabels.mostPages(node.labels(), size)).value())
                .orElse(0L);
        return Math.max(node.offers(resource), stated);
    }

    static boolean anywhere(Site site, PageSize size) {
        String label = NodeLabels.mostPages(size);
        return site.nodes().stream().anyMatch(node -> node.labels().containsKey(label));
    }

    /** The node as it would be with a third of its spare memory in pages. That stays the same while its pool grows. */
    public static NodeView forBenchmark(NodeView node) {
        Map<String, Long> offers = new HashMap<>(node.allocatable());
        List<PageSize> sizes = NodeLabels.pooledSizes(node.labels());
        long spare = node.free(ResourceAmounts.MEMORY)
                + sizes.stream()
                        .mapToLong(size -> node.free(size.resourceName()))
                        .sum();
        for (PageSize size : sizes) {
            String resource = size.resourceName();
            long share = spare / BENCHMARK_SHARE / sizes.size() / size.bytes() * size.bytes();
            long growth =
                    Math.max(0, Math.min(limit(node, resource) - node.offers(resource), share - node.free(resource)));
            offers.merge(resource, growth, Long::sum);
            offers.merge(ResourceAmounts.MEMORY, -growth, Long::sum);
        }
        return new NodeView(
                node.name(),
                node.labels(),
                node.taints(),
                node.cordoned(),
                node.ready(),
                offers,
                node.pods(),
                node.requested());
    }
}
