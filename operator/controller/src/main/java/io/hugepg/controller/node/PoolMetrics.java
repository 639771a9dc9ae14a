package io.hugepg.controller.node;

import io.hugepg.controller.runtime.ObjectGauges;
import io.hugepg.controller.runtime.ObjectGauges.Sample;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.PagePool;
import io.hugepg.core.node.PageTally;
import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Each pool's pages as metrics. A node swaps its old share for its new one, so a pass never walks the fleet. */
@Singleton
final class PoolMetrics {
    private final ObjectGauges gauges;
    private final Map<String, Map<Key, PageTally>> shares = new HashMap<>();
    private final Map<Key, PageTally> sums = new HashMap<>();

    private record Key(String pool, PageSize size) {}

    PoolMetrics(ObjectGauges gauges) {
        this.gauges = gauges;
    }

    synchronized void count(String node, String pool, List<PagePool> pages) {
        Map<Key, PageTally> share =
                pages.stream().collect(Collectors.toMap(sized -> new Key(pool, sized.size()), PageTally::of));
        Map<Key, PageTally> change = new HashMap<>(share);
        shares.getOrDefault(node, Map.of()).forEach((key, old) -> change.merge(key, old.negated(), PageTally::plus));
        shares.put(node, share);
        change.forEach(this::add);
    }

    synchronized void forget(String node) {
        shares.getOrDefault(node, Map.of()).forEach((key, old) -> add(key, old.negated()));
        shares.remove(node);
    }

    private void add(Key key, PageTally change) {
        PageTally sum = sums.merge(key, change, PageTally::plus);
        if (sum.nodes() == 0) {
            sums.remove(key);
        }
        gauges.publish("pool/" + key.pool() + "/" + key.size(), sum.nodes() == 0 ? List.of() : samples(key, sum));
    }

    private static List<Sample> samples(Key key, PageTally sum) {
        Tags tags = Tags.of("pool", key.pool(), "page_size", key.size().toString());
        return List.of(
                sample("pages.advertised", "Pages that the kubelets offer", tags, sum.advertised()),
                sample("pages.requested", "Pages that pods request", tags, sum.requested()),
                sample("pages.free", "Pages that new instances can get", tags, sum.free()),
                sample("nodes", "Nodes with pages of this size", tags, sum.nodes()),
                sample("nodes.excluded", "Nodes whose advertised pages are gone or held", tags, sum.excluded()));
    }

    private static Sample sample(String name, String description, Tags tags, long value) {
        return new Sample("hugepg.pool." + name, description, tags, (double) value);
    }
}
