package io.hugepg.core.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Short ways to write the demands of the cluster "shop" in the namespace "db", and to read a fit. */
final class Examples {
    static final Map<String, String> SHOP = Map.of("hugepg.io/cluster", "shop");
    static final LabelRule OF_SHOP = LabelRule.equal("hugepg.io/cluster", "shop");
    static final long GI = 1L << 30;

    private Examples() {}

    static SiteBuilder db() {
        return SiteBuilder.site("db");
    }

    static Footprint pages(long count) {
        return SiteBuilder.footprint(PageSize.MI_2, count);
    }

    static Footprint requests(String resource, long amount) {
        return new Footprint(Map.of(resource, amount), Map.of());
    }

    static List<Demand> instances(int count, Footprint footprint) {
        return instances(count, footprint, Constraints.NONE);
    }

    static List<Demand> instances(int count, Footprint footprint, Constraints constraints) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(
                        i -> new Demand("shop-" + i, SHOP, footprint, constraints, NodeSelector.ANY, Optional.empty()))
                .toList();
    }

    static Demand pinned(String pod, Footprint footprint, String node) {
        return new Demand(pod, SHOP, footprint, Constraints.NONE, NodeSelector.named(node), Optional.empty());
    }

    static Constraints selecting(Map<String, String> labels, NodeSelector affinity, Toleration... tolerations) {
        return new Constraints(
                labels, List.of(tolerations), affinity, List.of(), List.of(), List.of(), Quota.Scope.PLAIN, List.of());
    }

    static Constraints among(List<PodTerm> near, List<PodTerm> apart, Spread... spread) {
        return new Constraints(
                Map.of(), List.of(), NodeSelector.ANY, near, apart, List.of(spread), Quota.Scope.PLAIN, List.of());
    }

    /** The nodes in order of demand, as "a b", or else the shortage's reason. */
    static String outcome(SiteBuilder site, List<Demand> demands) {
        Fit fit = Placement.fit(site.build(), demands);
        return fit instanceof Fit.Fits fits
                ? String.join(" ", fits.nodeOfPod().values())
                : ((Fit.Short) fit).shortage().reason().name();
    }

    static Shortage shortage(SiteBuilder site, List<Demand> demands) {
        Fit fit = Placement.fit(site.build(), demands);
        assertThat(fit).isInstanceOf(Fit.Short.class);
        return ((Fit.Short) fit).shortage();
    }

    static String message(SiteBuilder site, List<Demand> demands) {
        return shortage(site, demands).explain(Optional.empty());
    }
}
