package io.hugepg.kube;

import io.hugepg.core.label.InstanceLabels;

/** The labels on namespaced objects. They are public interface. */
public final class Labels {
    /** On everything that the operator creates; its informers watch nothing else. */
    public static final String MANAGED_BY = InstanceLabels.MANAGED_BY;

    public static final String HUGEPG = InstanceLabels.HUGEPG;
    public static final String MANAGED = MANAGED_BY + "=" + HUGEPG;
    public static final String CLUSTER = InstanceLabels.CLUSTER;
    public static final String INSTANCE = InstanceLabels.INSTANCE;
    public static final String ROLE = "hugepg.io/role";

    /** Names the cluster on a helper's pod. Patroni would take a pod with {@link #CLUSTER} for a member. */
    public static final String HELPER_OF = "hugepg.io/helper-of";

    /** Names the cluster on a pooler's pod. */
    public static final String POOLER_OF = InstanceLabels.POOLER_OF;

    private Labels() {}
}
