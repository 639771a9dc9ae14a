package io.hugepg.core.label;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Names the group of like nodes to which a node belongs. */
public final class NodePools {
    /** Where the operator writes the name. */
    public static final String LABEL = "hugepg.io/pool";

    private static final List<String> WELL_KNOWN = List.of(
            "karpenter.sh/nodepool",
            "eks.amazonaws.com/nodegroup",
            "alpha.eksctl.io/nodegroup-name",
            "cloud.google.com/gke-nodepool",
            "kubernetes.azure.com/agentpool",
            "kops.k8s.io/instancegroup",
            "doks.digitalocean.com/node-pool",
            "hypershift.openshift.io/nodePool",
            "node.kubernetes.io/instance-type",
            "beta.kubernetes.io/instance-type");

    private NodePools() {}

    /** The custom label's value, else a platform's pool label, else the instance type, else "default". */
    public static String nameOf(Map<String, String> nodeLabels, Optional<String> customLabel) {
        return Stream.concat(customLabel.stream(), WELL_KNOWN.stream())
                .map(key -> nodeLabels.getOrDefault(key, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("default");
    }
}
