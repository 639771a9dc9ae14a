package io.hugepg.core.placement;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.label.NodePools;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A node with the pods that are bound to it.
 *
 * @param requested the sum over {@code pods}, and their number under {@code pods}; the shorter constructor works it out
 */
public record NodeView(
        String name,
        Map<String, String> labels,
        List<Taint> taints,
        boolean cordoned,
        boolean ready,
        Map<String, Long> allocatable,
        List<PodView> pods,
        Map<String, Long> requested) {
    public NodeView {
        labels = Map.copyOf(labels);
        taints = List.copyOf(taints);
        allocatable = Map.copyOf(allocatable);
        pods = List.copyOf(pods);
        requested = Map.copyOf(requested);
    }

    public NodeView(
            String name,
            Map<String, String> labels,
            List<Taint> taints,
            boolean cordoned,
            boolean ready,
            Map<String, Long> allocatable,
            List<PodView> pods) {
        this(name, labels, taints, cordoned, ready, allocatable, pods, sum(pods));
    }

    private static Map<String, Long> sum(List<PodView> pods) {
        Map<String, Long> sum = new HashMap<>();
        pods.forEach(pod ->
                pod.footprint().requests().forEach((name, amount) -> sum.merge(name, amount, ResourceAmounts::plus)));
        sum.put(ResourceAmounts.PODS, (long) pods.size());
        return sum;
    }

    public String pool() {
        String written = labels.get(NodePools.LABEL);
        return written == null || written.isEmpty() ? NodePools.nameOf(labels, Optional.empty()) : written;
    }

    public long offers(String resource) {
        return allocatable.getOrDefault(resource, 0L);
    }

    /** Negative if the node shrank under its pods. */
    public long free(String resource) {
        return offers(resource) - requested.getOrDefault(resource, 0L);
    }

    /** Whether a HugePagePool is changing its pool, and keeps new pods off meanwhile. */
    public boolean resizing() {
        return taints.stream()
                .anyMatch(taint ->
                        taint.key().equals(NodeLabels.RESIZING) && taint.value().isEmpty());
    }

    /** Whether it is being emptied. An autoscaler says so with a taint, and never cordons. */
    public boolean draining() {
        return cordoned || taints.stream().anyMatch(Taint::announcesRemoval);
    }
}
