package io.hugepg.core.placement;

import io.hugepg.core.label.NodeLabels;
import java.util.List;
import java.util.Set;

/** A node's taint. An absent value is empty. */
public record Taint(String key, String value, String effect) {
    static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

    /** The keys that a node may have while its kubelet restarts for a resize. */
    static final List<String> PASSING =
            List.of(NodeLabels.RESIZING, "node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");

    private static final Set<String> REMOVALS = Set.of(
            "karpenter.sh/disrupted",
            "karpenter.sh/disruption",
            "ToBeDeletedByClusterAutoscaler",
            "cloud.google.com/impending-node-termination",
            "node.kubernetes.io/out-of-service",
            "node.cloudprovider.kubernetes.io/shutdown");

    boolean announcesRemoval() {
        return repels() && (REMOVALS.contains(key) || key.startsWith("aws-node-termination-handler/"));
    }

    boolean repels() {
        return !effect.equals("PreferNoSchedule");
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
