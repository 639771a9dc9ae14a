package io.hugepg.core.pool;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;

/** Google Kubernetes Engine's node system configuration. */
final class Gke {
    private static final int MOST_PERCENT_OF_MEMORY = 60;

    private Gke() {}

    static String systemConfig(Reservation reservation) {
        reservation.sizeOtherThan(PageSize.MI_2, PageSize.GI_1).ifPresent(size -> {
            throw new IllegalArgumentException("GKE has no " + size + " pages. Set spec.hugePages.size to 2Mi or 1Gi.");
        });
        long gibibytes =
                PageSize.GI_1.pagesFor(new Bytes(reservation.total().times(100).value() / MOST_PERCENT_OF_MEMORY));
        String families = reservation.sizeOtherThan(PageSize.MI_2).isPresent()
                ? " Only some machine families have 1Gi pages."
                : "";
        return """
                # GKE lets huge pages take %s%% of a node's memory, so choose machines with at least %sGi.%s
                # Save this as hugepages.yaml. With update in place of create, the pool's nodes are made anew.
                #   gcloud container node-pools create %s --cluster=CLUSTER --machine-type=TYPE --system-config-from-file=hugepages.yaml
                linuxConfig:
                  hugepageConfig:
                %s
                """.formatted(
                MOST_PERCENT_OF_MEMORY, gibibytes, families, reservation.pool(), reservation.lines(Gke::setting));
    }

    /** The count has no quotes, as gcloud hands it to an integer field unconverted. */
    private static String setting(HugePages pages) {
        return "    hugepage_size" + (pages.size().equals(PageSize.MI_2) ? "2m: " : "1g: ") + pages.count();
    }
}
