package io.hugepg.core.node;

import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What is usual in a node pool. It holds no node counts, so a pool can grow without changing any node's report.
 *
 * @param release the most common kernel
 * @param pages for each size, the most common count on each instance type, among nodes that have any
 */
public record PoolNorm(Optional<String> release, Map<PageSize, Map<String, Long>> pages) {
    /** Of a pool that is not compared. */
    public static final PoolNorm NONE = new PoolNorm(Optional.empty(), Map.of());

    private static final Comparator<String> OLDEST_FIRST = Comparator.<String>comparingInt(release ->
                    KernelVersion.parse(release).map(KernelVersion::code).orElse(0))
            .thenComparing(Comparator.naturalOrder());

    /** What nodes are compared by. */
    public record Shape(String instanceType, String release, Map<PageSize, Long> pages) {
        public static Shape withoutPages(NodeFacts node) {
            return new Shape(node.instanceType(), node.release(), Map.of());
        }

        public static Shape of(NodeFacts node) {
            return new Shape(node.instanceType(), node.release(), node.capacity());
        }
    }

    /** For a node under a HugePagePool, whose pages are meant to differ from those of others. */
    public PoolNorm withoutPages() {
        return new PoolNorm(release, Map.of());
    }

    /** Takes the number of nodes of each shape. A tie goes to the later kernel and to the larger count. */
    public static PoolNorm of(Map<Shape, Integer> nodes) {
        Map<String, Integer> releases = new HashMap<>();
        Map<PageSize, Map<String, Map<Long, Integer>>> counts = new HashMap<>();
        nodes.forEach((shape, number) -> {
            releases.merge(shape.release(), number, Integer::sum);
            shape.pages()
                    .forEach((size, count) -> counts.computeIfAbsent(size, key -> new HashMap<>())
                            .computeIfAbsent(shape.instanceType(), key -> new HashMap<>())
                            .merge(count, number, Integer::sum));
        });
        Map<PageSize, Map<String, Long>> pages = new TreeMap<>();
        counts.forEach((size, types) ->
                types.forEach((type, tally) -> pages.computeIfAbsent(size, key -> new HashMap<>())
                        .put(type, mostCommon(tally, Long::compare).orElseThrow())));
        return new PoolNorm(mostCommon(releases, OLDEST_FIRST), pages);
    }

    private static <T> Optional<T> mostCommon(Map<T, Integer> tally, Comparator<T> ties) {
        return tally.entrySet().stream()
                .max(Map.Entry.<T, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey(ties)))
                .map(Map.Entry::getKey);
    }

    /** How a node of the pool falls short of it. Instance types may differ in how many pages they have. */
    List<Warning> drift(NodeFacts node) {
        List<Warning> warnings = new ArrayList<>();
        pages.forEach((size, types) -> {
            long own = node.capacity().getOrDefault(size, 0L);
            Long usual = types.get(node.instanceType());
            if (own == 0 || (usual != null && own < usual)) {
                warnings.add(new Warning(
                        Warning.Kind.PAGE_DRIFT,
                        ("Has %s, where other nodes of pool %s have %s. Check that this node's image or boot settings"
                                        + " reserve them, then restart the kubelet or replace the node.")
                                .formatted(
                                        own == 0 ? "no " + size + " pages" : new HugePages(size, own),
                                        node.pool(),
                                        usual == null ? "some" : new HugePages(size, usual))));
            }
        });
        release.filter(usual -> !usual.equals(node.release()))
                .ifPresent(usual -> warnings.add(new Warning(
                        Warning.Kind.KERNEL_DRIFT,
                        ("Runs kernel %s, where pool %s mostly runs %s, so an instance may perform differently after"
                                        + " a failover. Finish or undo the pool's upgrade.")
                                .formatted(node.release(), node.pool(), usual))));
        return warnings;
    }
}
