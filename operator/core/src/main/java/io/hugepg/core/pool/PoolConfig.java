package io.hugepg.core.pool;

import io.hugepg.core.memory.HugePages;
import java.util.List;

/** Writes a pool's huge pages in a platform's own terms. */
public final class PoolConfig {
    private PoolConfig() {}

    /**
     * The configuration, with comments on how to apply it.
     *
     * @param perNode what each node reserves, with one entry for each page size
     * @throws IllegalArgumentException with the cause and the fix, if the platform cannot reserve that
     */
    public static String render(Platform platform, String pool, List<HugePages> perNode) {
        PoolName.check(platform, pool);
        Reservation reservation = new Reservation(pool, perNode);
        String body = switch (platform) {
            case HUGEPAGEPOOL -> PoolManifest.manifests(reservation);
            case GKE -> Gke.systemConfig(reservation);
            case BOTTLEROCKET -> Amazon.bottlerocket(reservation);
            case EKSCTL -> Amazon.eksctl(reservation);
            case KARPENTER -> Amazon.karpenter(reservation);
            case TALOS -> Talos.patch(reservation);
            case OPENSHIFT -> OpenShift.manifests(reservation);
            case SYSCTL -> Linux.sysctl(reservation);
            case BOOT -> Linux.boot(reservation);
        };
        return "# Pool %s: %s on each node, which takes %s from its allocatable memory.\n%s"
                .formatted(pool, reservation.join(" and ", HugePages::toString), reservation.total(), body);
    }
}
