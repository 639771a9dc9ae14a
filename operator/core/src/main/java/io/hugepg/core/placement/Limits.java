package io.hugepg.core.placement;

import io.hugepg.core.memory.Footprint;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One item of a LimitRange.
 *
 * @param type {@code Container}, {@code Pod} or {@code PersistentVolumeClaim}
 * @param defaults the default requests and limits
 * @param maxRatio of limit to request, in thousandths
 */
public record Limits(
        String name,
        String type,
        Map<String, Long> min,
        Map<String, Long> max,
        Footprint defaults,
        Map<String, Long> maxRatio) {
    public Limits {
        min = Collections.unmodifiableMap(new TreeMap<>(min));
        max = Collections.unmodifiableMap(new TreeMap<>(max));
        maxRatio = Collections.unmodifiableMap(new TreeMap<>(maxRatio));
    }

    /** What this item has against the demand, whose defaults are already filled in; completes "LimitRange x ...". */
    Optional<String> objection(Demand demand) {
        if (type.equals("PersistentVolumeClaim")) {
            return demand.claims().stream()
                    .map(claim -> Map.of(ResourceAmounts.STORAGE, claim.size().value()))
                    .flatMap(size -> outOfBounds(new Footprint(size, size), "the volume", "storage.size").stream())
                    .findFirst();
        }
        if (type.equals("Pod")) {
            return objection(demand.footprint(), "the pod", "spec.resources");
        }
        return objection(demand.containers().get(0), "the pod", "spec.resources")
                .or(() -> demand.containers().stream()
                        .skip(1)
                        .flatMap(sidecar ->
                                objection(sidecar, "a sidecar", "its resources in spec.pod.sidecars").stream())
                        .findFirst());
    }

    private Optional<String> objection(Footprint asked, String subject, String field) {
        return defaultBelowRequest(asked)
                .or(() -> outOfBounds(asked, subject, field))
                .or(() -> overRatio(asked));
    }

    private Optional<String> defaultBelowRequest(Footprint pod) {
        return defaults.limits().entrySet().stream()
                .filter(limit -> limit.getValue().equals(pod.limits().get(limit.getKey()))
                        && pod.request(limit.getKey()) > limit.getValue())
                .findFirst()
                .map(limit -> "defaults the %s limit to %s, below the pod's request of %s. Set resources.limits.%s."
                        .formatted(
                                limit.getKey(),
                                ResourceAmounts.show(limit.getKey(), limit.getValue()),
                                ResourceAmounts.show(limit.getKey(), pod.request(limit.getKey())),
                                limit.getKey()));
    }

    private Optional<String> outOfBounds(Footprint asked, String subject, String field) {
        for (Map.Entry<String, Long> bound : min.entrySet()) {
            String resource = bound.getKey();
            Long request = asked.requests().get(resource);
            if (request == null || request < bound.getValue()) {
                return Optional.of("requires at least %s of %s, and %s requests %s. Raise %s, or lower that minimum."
                        .formatted(
                                ResourceAmounts.show(resource, bound.getValue()),
                                resource,
                                subject,
                                request == null ? "none" : ResourceAmounts.show(resource, request),
                                field));
            }
        }
        for (Map.Entry<String, Long> bound : max.entrySet()) {
            String resource = bound.getKey();
            String allowed = "allows at most " + ResourceAmounts.show(resource, bound.getValue()) + " of " + resource;
            Long limit = asked.limits().get(resource);
            if (limit == null) {
                return Optional.of(allowed + ", and " + subject + " has no limit. Set one, or remove that maximum.");
            }
            if (limit > bound.getValue()) {
                return Optional.of("%s, and %s needs %s. Raise that maximum, or lower %s."
                        .formatted(allowed, subject, ResourceAmounts.show(resource, limit), lever(resource, field)));
            }
        }
        return Optional.empty();
    }

    private static String lever(String resource, String field) {
        if (ResourceAmounts.isPages(resource)) {
            return "shared_buffers";
        }
        return resource.equals(ResourceAmounts.MEMORY) ? field + " or shared_buffers" : field;
    }

    private Optional<String> overRatio(Footprint pod) {
        return maxRatio.entrySet().stream()
                .filter(ratio -> {
                    long limit = pod.limits().getOrDefault(ratio.getKey(), 0L);
                    return limit == 0 || limit * 1000.0 > (double) pod.request(ratio.getKey()) * ratio.getValue();
                })
                .findFirst()
                .map(ratio ->
                        "requires a %s limit of at most %s times the request. Bring the two closer in spec.resources, or raise that ratio."
                                .formatted(
                                        ratio.getKey(),
                                        BigDecimal.valueOf(ratio.getValue(), 3)
                                                .stripTrailingZeros()
                                                .toPlainString()));
    }
}
