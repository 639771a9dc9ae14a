package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fits the resources of a helper pod to a namespace's LimitRanges, since no field of a spec sets them. A helper has one
 * container, so the bounds on a container and on a pod apply alike.
 */
public final class HelperResources {
    private static final Set<String> TYPES = Set.of("Container", "Pod");

    /** Of any other resource, such as huge pages, Kubernetes requires the limit to equal the request. */
    private static final Set<String> OVERCOMMITTED =
            Set.of(ResourceAmounts.CPU, ResourceAmounts.MEMORY, ResourceAmounts.EPHEMERAL_STORAGE);

    /** With fewer millicores, a helper would take minutes over its work. */
    private static final long LEAST_CPU_LIMIT = 200;

    /** A helper that asks for no disk writes only its log there. */
    private static final long LOG_BYTES = 16 << 20;

    private HelperResources() {}

    /** The nearest to {@code wanted} that the ranges admit. If they contradict each other, the pod is still refused. */
    public static Footprint fit(Footprint wanted, List<Limits> ranges) {
        Map<String, Long> requests = new TreeMap<>(wanted.requests());
        Map<String, Long> limits = new TreeMap<>(wanted.limits());
        for (String resource : governed(ranges)) {
            Bounds bounds = Bounds.of(resource, ranges);
            Pair fitted = OVERCOMMITTED.contains(resource)
                    ? overcommitted(resource, wanted, bounds)
                    : exact(resource, wanted, bounds);
            requests.put(resource, fitted.request());
            fitted.limit().ifPresent(limit -> limits.put(resource, limit));
        }
        return new Footprint(requests, limits);
    }

    /** The most of the resource that a helper may have, if there is a maximum. */
    public static Optional<Long> most(String resource, List<Limits> ranges) {
        return Bounds.of(resource, ranges).max();
    }

    private static Set<String> governed(List<Limits> ranges) {
        Set<String> resources = new TreeSet<>();
        items(ranges)
                .flatMap(item -> Stream.of(
                        item.min(), item.max(), item.maxRatio(), item.defaults().limits()))
                .forEach(amounts -> resources.addAll(amounts.keySet()));
        return resources;
    }

    private static Stream<Limits> items(List<Limits> ranges) {
        return ranges.stream().filter(item -> TYPES.contains(item.type()));
    }

    /** An explicit zero keeps a default from giving the helper huge pages that it does not use. */
    private static Pair exact(String resource, Footprint wanted, Bounds bounds) {
        // A ratio refuses a zero.
        long least = Math.max(bounds.min(), bounds.ratio().isPresent() ? 1 : 0);
        long amount = Math.max(wanted.request(resource), least);
        long whole = PageSize.ofResource(resource)
                .filter(page -> amount <= Long.MAX_VALUE - page.bytes())
                .map(page -> page.times(page.pagesFor(new Bytes(amount))).value())
                .orElse(amount);
        return new Pair(whole, Optional.of(whole));
    }

    private static Pair overcommitted(String resource, Footprint wanted, Bounds bounds) {
        long request = bounds.clamp(wanted.requests()
                .getOrDefault(resource, resource.equals(ResourceAmounts.CPU) ? LEAST_CPU_LIMIT : LOG_BYTES));
        Optional<Long> own = Optional.ofNullable(wanted.limits().get(resource));
        if (own.isEmpty() && !bounds.imposesLimit()) {
            return new Pair(request, Optional.empty());
        }
        long limit = bounds.clamp(own.or(() -> bounds.defaultLimit().filter(given -> given >= request))
                .orElse(ResourceAmounts.plus(request, request)));
        if (bounds.ratio().isEmpty()) {
            return new Pair(request, Optional.of(limit));
        }
        // A lower limit is tried first, as a higher request may fit on no node. But less memory could kill the helper.
        long ratio = bounds.ratio().get();
        long needed = resource.equals(ResourceAmounts.CPU) ? LEAST_CPU_LIMIT : own.orElse(request);
        long lowered = bounds.clamp(Math.min(limit, Math.max(needed, (long) (request * (ratio / 1000.0)))));
        return new Pair(Math.max(request, leastRequest(lowered, ratio)), Optional.of(lowered));
    }

    /** The API server compares in floating point, where a limit of exactly 2.007 times the request exceeds 2.007. */
    private static long leastRequest(long limit, long ratio) {
        long request = (long) Math.ceil(limit * 1000.0 / ratio);
        return request >= limit ? limit : request + ((double) limit / request * 1000 > ratio ? 1 : 0);
    }

    private record Pair(long request, Optional<Long> limit) {}

    /** What all the items together demand of one resource. The ratio is in thousandths. */
    private record Bounds(long min, Optional<Long> max, Optional<Long> ratio, Optional<Long> defaultLimit) {
        static Bounds of(String resource, List<Limits> ranges) {
            return new Bounds(
                    amounts(resource, ranges, Limits::min).max(Long::compare).orElse(0L),
                    amounts(resource, ranges, Limits::max).min(Long::compare),
                    amounts(resource, ranges, Limits::maxRatio).min(Long::compare),
                    amounts(resource, ranges, item -> item.defaults().limits()).min(Long::compare));
        }

        private static Stream<Long> amounts(
                String resource, List<Limits> ranges, Function<Limits, Map<String, Long>> field) {
            return items(ranges)
                    .flatMap(item -> Stream.ofNullable(field.apply(item).get(resource)));
        }

        boolean imposesLimit() {
            return max.isPresent() || ratio.isPresent() || defaultLimit.isPresent();
        }

        long clamp(long amount) {
            return Math.min(Math.max(amount, min), max.orElse(Long.MAX_VALUE));
        }
    }
}
