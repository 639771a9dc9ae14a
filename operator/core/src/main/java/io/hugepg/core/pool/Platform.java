package io.hugepg.core.pool;

/** A way to reserve huge pages on a node. */
public enum Platform {
    HUGEPAGEPOOL,
    GKE,
    BOTTLEROCKET,
    EKSCTL,
    KARPENTER,
    TALOS,
    OPENSHIFT,
    SYSCTL,
    BOOT
}
