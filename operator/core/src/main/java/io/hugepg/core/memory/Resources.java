package io.hugepg.core.memory;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The spec's resources, by name: CPU in millicores, and in bytes the memory that Postgres uses outside its shared
 * segment.
 */
public record Resources(Map<String, Long> requests, Map<String, Long> limits) {
    public static final String MEMORY = "memory";
    public static final String CPU = "cpu";
    private static final Bytes DEFAULT_REQUEST = Bytes.mebi(256);

    public Resources {
        requests = Map.copyOf(requests);
        limits = Map.copyOf(limits);
    }

    public Optional<Bytes> memoryLimit() {
        return Optional.ofNullable(limits.get(MEMORY)).map(Bytes::new);
    }

    /** Its limit, else its request. */
    public Optional<Long> given(String name) {
        return Optional.ofNullable(limits.getOrDefault(name, requests.get(name)));
    }

    /** With that much more memory, in the request and the limit alike, so that the QoS class stays. */
    public Resources withMoreMemory(Bytes more) {
        Map<String, Long> requested = new HashMap<>(requests);
        Map<String, Long> limited = new HashMap<>(limits);
        Stream.of(requested, limited)
                .forEach(amounts -> amounts.computeIfPresent(MEMORY, (any, amount) -> amount + more.value()));
        return new Resources(requested, limited);
    }

    /** On base pages the segment is ordinary memory, so it counts toward both request and limit. */
    public Footprint onBasePages(Bytes segment) {
        return footprint(segment, segment, Map.of());
    }

    /** Huge pages are requested on their own, but some nodes also charge them to the memory limit. */
    public Footprint onHugePages(HugePages pages, boolean addToMemoryLimit) {
        return footprint(
                Bytes.ZERO,
                addToMemoryLimit ? pages.total() : Bytes.ZERO,
                Map.of(pages.size().resourceName(), pages.total().value()));
    }

    private Footprint footprint(Bytes onRequest, Bytes onLimit, Map<String, Long> hugePages) {
        Map<String, Long> requested = new TreeMap<>(limits);
        requested.putAll(requests);
        requested.putIfAbsent(MEMORY, DEFAULT_REQUEST.value());
        requested.merge(MEMORY, onRequest.value(), Math::addExact);
        requested.putAll(hugePages);

        Map<String, Long> limited = new TreeMap<>(limits);
        memoryLimit().ifPresent(limit -> limited.put(MEMORY, limit.plus(onLimit).value()));
        limited.putAll(hugePages);
        return new Footprint(requested, limited);
    }
}
