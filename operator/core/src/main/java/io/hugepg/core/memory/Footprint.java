package io.hugepg.core.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a pod asks for, by resource name: cpu in millicores, all else in bytes. Keys iterate in sorted order. */
public record Footprint(Map<String, Long> requests, Map<String, Long> limits) {
    public static final Footprint NONE = new Footprint(Map.of(), Map.of());

    public Footprint {
        requests = Collections.unmodifiableMap(new TreeMap<>(requests));
        limits = Collections.unmodifiableMap(new TreeMap<>(limits));
    }

    public long request(String resource) {
        return requests.getOrDefault(resource, 0L);
    }

    /** The huge pages requested, smallest size first. */
    public List<HugePages> pages() {
        List<HugePages> pages = new ArrayList<>();
        requests.forEach((resource, amount) -> PageSize.ofResource(resource)
                .filter(size -> amount > 0)
                .ifPresent(size -> pages.add(new HugePages(size, size.pagesFor(new Bytes(amount))))));
        pages.sort(Comparator.comparing(HugePages::size));
        return List.copyOf(pages);
    }
}
