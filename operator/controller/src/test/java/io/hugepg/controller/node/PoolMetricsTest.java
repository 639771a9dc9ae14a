package io.hugepg.controller.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.PagePool;
import io.hugepg.core.node.PoolHealth;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PoolMetricsTest {
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final PoolMetrics metrics = new PoolMetrics(new ObjectGauges(registry));

    private static PagePool pages(PageSize size, long advertised, long requested) {
        return new PagePool(size, advertised, advertised, requested, Optional.empty(), Optional.empty());
    }

    private Gauge gauge(String name, String pool, String size) {
        return registry.get("hugepg.pool." + name)
                .tags("pool", pool, "page_size", size)
                .gauge();
    }

    @Test
    void aNodeCountsOnceForEachOfItsSizes() {
        metrics.count("a", "db", List.of(pages(PageSize.MI_2, 100, 0), pages(PageSize.GI_1, 2, 1)));
        metrics.count("b", "db", List.of(pages(PageSize.MI_2, 50, 10)));
        metrics.count("b", "db", List.of(pages(PageSize.MI_2, 50, 30)));

        assertThat(gauge("pages.advertised", "db", "2Mi").value()).isEqualTo(150);
        assertThat(gauge("pages.requested", "db", "2Mi").value()).isEqualTo(30);
        assertThat(gauge("pages.free", "db", "2Mi").value()).isEqualTo(120);
        assertThat(gauge("pages.free", "db", "1Gi").value()).isEqualTo(1);
    }

    @Test
    void anExcludedOrOverdrawnNodeHasNoFreePages() {
        Optional<PoolHealth> gone = Optional.of(new PoolHealth.Gone(60));
        metrics.count("a", "db", List.of(new PagePool(PageSize.MI_2, 100, 100, 0, Optional.empty(), gone)));
        metrics.count("b", "db", List.of(pages(PageSize.MI_2, 10, 40)));
        metrics.count("c", "db", List.of(pages(PageSize.MI_2, 7, 0)));

        assertThat(gauge("pages.free", "db", "2Mi").value()).isEqualTo(7);
        assertThat(gauge("nodes.excluded", "db", "2Mi").value()).isEqualTo(1);
    }

    @Test
    void aPoolsSeriesGoWithItsLastNode() {
        metrics.count("a", "old", List.of(pages(PageSize.MI_2, 100, 0)));
        metrics.count("a", "new", List.of(pages(PageSize.MI_2, 100, 0)));
        assertThat(registry.getMeters())
                .extracting(meter -> meter.getId().getTag("pool"))
                .containsOnly("new");

        metrics.forget("a");
        assertThat(registry.getMeters()).isEmpty();
    }

    /** A scrape between a removal and a registration would miss the series, and restart an alert's wait. */
    @Test
    void aSeriesThatChangesIsNeverUnregistered() {
        metrics.count("a", "db", List.of(pages(PageSize.MI_2, 100, 0)));
        Gauge free = gauge("pages.free", "db", "2Mi");

        metrics.count("a", "db", List.of(pages(PageSize.MI_2, 100, 40)));

        assertThat(gauge("pages.free", "db", "2Mi")).isSameAs(free);
        assertThat(free.value()).isEqualTo(60);
    }
}
