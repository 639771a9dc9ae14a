package io.hugepg.core.benchmark.method;

import io.hugepg.core.placement.NodeView;
import java.util.List;
import java.util.Map;

/** Nodes to benchmark. */
final class BenchmarkNodes {
    static final NodeView LAB = node(2, 20 * 1024, 1536, 2048, Map.of());

    private BenchmarkNodes() {}

    /** Memory and the two pools are in Mi. */
    static NodeView node(int cores, long memory, long pool2Mi, long pool1Gi, Map<String, String> labels) {
        return new NodeView(
                "node3",
                labels,
                List.of(),
                false,
                true,
                Map.of(
                        "cpu",
                        cores * 1000L - 100,
                        "memory",
                        memory << 20,
                        "ephemeral-storage",
                        250L << 30,
                        "hugepages-2Mi",
                        pool2Mi << 20,
                        "hugepages-1Gi",
                        pool1Gi << 20),
                List.of());
    }

    static NodeView using(NodeView node, String resource, long amount) {
        return new NodeView(
                node.name(),
                node.labels(),
                node.taints(),
                false,
                true,
                node.allocatable(),
                List.of(),
                Map.of(resource, amount));
    }
}
