package io.hugepg.core.node;

import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.Optional;

/**
 * A node's pages of one size: what Kubernetes believes, beside what the kernel has.
 *
 * @param health empty until a probe has compared the two
 */
public record PagePool(
        PageSize size,
        long capacity,
        long advertised,
        long requested,
        Optional<ProbeReport.Pool> probed,
        Optional<PoolHealth> health) {

    static PagePool of(PageSize size, NodeFacts node, long requested, Optional<Reading> reading) {
        long advertised = node.advertised().getOrDefault(size, 0L);
        return new PagePool(
                size,
                node.capacity().getOrDefault(size, 0L),
                advertised,
                requested,
                reading.map(last -> last.report().pool(size)),
                // A kubelet that advertises anew has seen a later pool than the probe did.
                reading.filter(last -> last.advertised().getOrDefault(size, 0L) == advertised)
                        .map(last -> last.health(size)));
    }

    public boolean excluded() {
        return health.filter(PoolHealth::excludes).isPresent();
    }

    /** What a new instance can get. */
    public long available() {
        return excluded() ? 0 : Math.max(0, advertised - requested);
    }

    Optional<Warning> warning() {
        if (health.isEmpty() || probed.isEmpty()) {
            return Optional.empty();
        }
        HugePages offered = new HugePages(size, advertised);
        long total = probed.get().total();
        if (health.get() instanceof PoolHealth.Gone gone) {
            return warn(
                    Warning.Kind.PAGES_GONE,
                    ("The kubelet advertises %s, but the pool has shrunk to %d (%d gone), so new instances are kept"
                                    + " off. Raise the pool to %d, or restart the kubelet to advertise what is left.")
                            .formatted(offered, total, gone.pages(), advertised));
        }
        if (health.get() instanceof PoolHealth.Held held) {
            return warn(
                    Warning.Kind.PAGES_HELD,
                    ("The kubelet advertises %s, but something that did not request them holds at least %d, so new"
                                    + " instances are kept off. On the node, find it with grep -l huge"
                                    + " /proc/*/numa_maps and stop it, or delete its files from hugetlbfs.")
                            .formatted(offered, held.pages()));
        }
        if (total > capacity) {
            return warn(
                    Warning.Kind.PAGES_NOT_ADVERTISED,
                    ("The pool has %s, but the kubelet knows of %d, as it reads the pool only when it starts. Restart"
                                    + " the kubelet, and reserve the pages at boot from now on.")
                            .formatted(new HugePages(size, total), capacity));
        }
        return Optional.empty();
    }

    private static Optional<Warning> warn(Warning.Kind kind, String message) {
        return Optional.of(new Warning(kind, message));
    }
}
