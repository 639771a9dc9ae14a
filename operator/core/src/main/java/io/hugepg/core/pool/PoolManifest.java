package io.hugepg.core.pool;

import io.hugepg.core.label.NodePools;
import io.hugepg.core.memory.PageSize;
import java.util.Locale;

/** Writes a HugePagePool that follows the databases on one node pool. */
public final class PoolManifest {
    private PoolManifest() {}

    /** On one line, for a message. */
    public static String inline(String nodePool, PageSize size) {
        return "{apiVersion: hugepg.io/v1, kind: HugePagePool, metadata: {name: %s}, spec: {nodeSelector: {%s: \"%s\"}, pageSize: %s}}"
                .formatted(name(nodePool, size), NodePools.LABEL, nodePool, size);
    }

    static String manifests(Reservation reservation) {
        return "# Install the chart with poolAgent.enabled: true, and apply this. Without pages, it follows the databases.\n# The selector takes the POOL that kubectl get hpn shows. Any other label of the nodes will do.\n"
                + reservation.join("---\n", pages -> """
                apiVersion: hugepg.io/v1
                kind: HugePagePool
                metadata: {name: %s}
                spec:
                  nodeSelector: {%s: "%s"}
                  pageSize: %s
                  pages: %d
                """.formatted(
                                name(reservation.pool(), pages.size()),
                                NodePools.LABEL,
                                reservation.pool(),
                                pages.size(),
                                pages.count()));
    }

    private static String name(String nodePool, PageSize size) {
        return (nodePool + "-" + size).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    }
}
