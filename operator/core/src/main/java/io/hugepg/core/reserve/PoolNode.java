package io.hugepg.core.reserve;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.ResourceAmounts;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A node, with what a pool needs to know beside its pods.
 *
 * @param system the name of its operating system, as the kubelet gives it
 * @param capacity in bytes, by resource. A kubelet lists every page size that its kernel has.
 */
public record PoolNode(NodeView view, String bootId, String system, Map<String, Long> capacity) {
    private static final Map<String, String> SELF_MANAGED = Map.of(
            "talos",
            "talos",
            "bottlerocket",
            "bottlerocket",
            "red hat enterprise linux coreos",
            "openshift",
            "centos stream coreos",
            "openshift");

    public String name() {
        return view.name();
    }

    long memory() {
        return capacity.getOrDefault(ResourceAmounts.MEMORY, 0L);
    }

    /** The pages that the kubelet found when it last started. */
    long pages(PageSize size) {
        return capacity.getOrDefault(size.resourceName(), 0L) / size.bytes();
    }

    /** Those of them that it keeps from pods. */
    long withheld(PageSize size) {
        return pages(size) - view.offers(size.resourceName()) / size.bytes();
    }

    /** The most pages that fit in this share of its memory, beside those of other sizes. */
    long ceiling(PageSize size, int percent) {
        long others = capacity.entrySet().stream()
                .filter(entry -> ResourceAmounts.isPages(entry.getKey())
                        && !entry.getKey().equals(size.resourceName()))
                .mapToLong(Map.Entry::getValue)
                .sum();
        return Math.max(0, memory() / 100 * percent - others) / size.bytes();
    }

    long requested(PageSize size) {
        return size.pagesFor(new Bytes(view.requested().getOrDefault(size.resourceName(), 0L)));
    }

    /** The memory that no pod requests. */
    long spare() {
        return Math.max(0, view.free(ResourceAmounts.MEMORY));
    }

    /** Why no agent is to run on it. */
    Optional<String> unsupported() {
        if (!view.labels().getOrDefault("kubernetes.io/os", "linux").equals("linux")) {
            return Optional.of("It does not run Linux. Leave it out of spec.nodeSelector.");
        }
        return SELF_MANAGED.entrySet().stream()
                .filter(known -> system.toLowerCase(Locale.ROOT).contains(known.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> Optional.ofNullable(view.labels().get("node.openshift.io/os_id"))
                        .map(any -> "openshift"))
                .map(platform -> "Its system sets the pool itself. Reserve the pages with kubectl hugepg pool-config "
                        + platform + ".");
    }
}
