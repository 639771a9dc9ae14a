package io.hugepg.e2e.scale;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The synthetic nodes: their names, and the huge pages that their kernels hold. Four in ten have some. */
final class SimulatedNodes {
    static final int POOL_PAGES = 16_384;

    private final Size size;
    private final Map<String, Integer> pages = new ConcurrentHashMap<>();
    private final AtomicInteger turn = new AtomicInteger();

    SimulatedNodes(Size size) {
        this.size = size;
        IntStream.range(0, size.nodes()).forEach(index -> pages.put(name(index), pooled(index) ? POOL_PAGES : 0));
    }

    static String name(int index) {
        return name(Population.digits(index));
    }

    static String name(String digits) {
        return "ip-10-0-" + digits + ".eu-west-1.compute.internal";
    }

    static boolean pooled(int index) {
        return index % 10 < 4;
    }

    /** Stands in for the scheduler: each instance gets a node with pages to itself. */
    String nextWithPages() {
        int next = turn.getAndIncrement();
        return name((next / 4 * 10 + next % 4) % size.nodes());
    }

    int pages(String node) {
        return pages.get(node);
    }

    /** As a kubelet that restarts on another pool. The kernel never holds less than is advertised. */
    void resize(Api api, String node, int count) {
        pages.merge(node, count, Math::max);
        Map<String, String> amount = Map.of("hugepages-2Mi", 2L * count + "Mi");
        api.patch(
                Api.path("", "nodes", node) + "/status",
                Map.of("status", Map.of("capacity", amount, "allocatable", amount)));
        pages.put(node, count);
    }
}
