package io.hugepg.core.label;

import java.util.Map;

/** The labels that a cluster's objects carry from their creation. They are public interface. */
public final class InstanceLabels {
    public static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    public static final String HUGEPG = "hugepg";
    public static final String CLUSTER = "hugepg.io/cluster";
    public static final String INSTANCE = "hugepg.io/instance";

    public static final String POOLER_OF = "hugepg.io/pooler-of";

    private InstanceLabels() {}

    /** A pooler's pod lacks {@link #CLUSTER}, or Patroni would take it for a member. */
    public static Map<String, String> ofPooler(String cluster) {
        return Map.of(MANAGED_BY, HUGEPG, POOLER_OF, cluster);
    }

    public static Map<String, String> ofCluster(String cluster) {
        return Map.of(MANAGED_BY, HUGEPG, CLUSTER, cluster);
    }

    public static Map<String, String> ofInstance(String cluster, String instance) {
        return Map.of(MANAGED_BY, HUGEPG, CLUSTER, cluster, INSTANCE, instance);
    }
}
