package io.hugepg.core.label;

import java.util.Map;

/** The labels that a cluster's objects carry from their creation. They are public interface. */
public final class InstanceLabels {
    public static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    public static final String HUGEPG = "hugepg";
    public static final String CLUSTER = "hugepg.io/cluster";
    public static final String INSTANCE = "hugepg.io/instance";

    private InstanceLabels() {}

    public static Map<String, String> ofCluster(String cluster) {
        return Map.of(MANAGED_BY, HUGEPG, CLUSTER, cluster);
    }

    public static Map<String, String> ofInstance(String cluster, String instance) {
        return Map.of(MANAGED_BY, HUGEPG, CLUSTER, cluster, INSTANCE, instance);
    }
}
