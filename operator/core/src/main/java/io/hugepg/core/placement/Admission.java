package io.hugepg.core.placement;

import io.hugepg.core.memory.Footprint;
import io.hugepg.core.status.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the API server does to a pod before the scheduler sees it: defaults, LimitRanges, then quota. */
final class Admission {
    private Admission() {}

    static Demand withDefaults(Site site, Demand demand) {
        return demand.with(demand.containers().stream()
                .map(container -> withDefaults(site, container))
                .toList());
    }

    private static Footprint withDefaults(Site site, Footprint container) {
        Map<String, Long> requests = new HashMap<>(container.requests());
        Map<String, Long> limits = new HashMap<>(container.limits());
        limits.forEach(requests::putIfAbsent);
        for (Limits range : site.limits()) {
            range.defaults().requests().forEach(requests::putIfAbsent);
            range.defaults().limits().forEach(limits::putIfAbsent);
        }
        return new Footprint(requests, limits);
    }

    static Optional<Shortage> refusal(Site site, List<Demand> demands) {
        for (Demand demand : demands) {
            for (Limits range : site.limits()) {
                Optional<String> objection = range.objection(demand);
                if (objection.isPresent()) {
                    return refuse(
                            Reason.LimitRangeViolated, demand, "LimitRange " + range.name() + " " + objection.get());
                }
            }
            for (Quota quota : site.quotas()) {
                Optional<String> missing = demand.containers().stream()
                        .flatMap(container ->
                                quota
                                        .missingFrom(
                                                demand.with(List.of(container)).asPod(site.namespace(), ""))
                                        .stream())
                        .findFirst();
                if (missing.isPresent()) {
                    return refuse(
                            Reason.QuotaExceeded,
                            demand,
                            "ResourceQuota %s requires every pod to set %s. Set resources.%s, or give it a default in a LimitRange."
                                            .formatted(quota.name(), missing.get(), missing.get())
                                    + (demand.containers().size() > 1 ? " Each sidecar needs it too." : ""));
                }
            }
        }
        return site.quotas().stream()
                .flatMap(quota -> excess(site, quota, demands).stream())
                .findFirst();
    }

    /** Follows the usage through the whole list, so that the advice is enough for its peak. */
    private static Optional<Shortage> excess(Site site, Quota quota, List<Demand> demands) {
        Map<String, Long> used = new HashMap<>(quota.used());
        Map<String, Long> peaks = new TreeMap<>();
        Map<String, PodView> created = new HashMap<>();
        Demand first = null;
        for (Demand demand : demands) {
            PodView pod = demand.asPod(site.namespace(), "");
            Optional.ofNullable(created.put(demand.pod(), pod))
                    .or(() -> site.pod(demand.pod()))
                    .ifPresent(old -> quota.charge(old)
                            .forEach((key, amount) -> used.put(key, Math.max(0, used.getOrDefault(key, 0L) - amount))));
            Map<String, Long> charge = new HashMap<>(quota.charge(pod));
            demand.claims()
                    .forEach(claim -> quota.charge(claim)
                            .forEach((key, amount) -> charge.merge(key, amount, ResourceAmounts::plus)));
            charge.forEach((key, amount) -> {
                long total = used.merge(key, amount, ResourceAmounts::plus);
                if (amount > 0 && total > quota.hard().getOrDefault(key, Long.MAX_VALUE)) {
                    peaks.merge(key, total, Math::max);
                }
            });
            if (first == null && !peaks.isEmpty()) {
                first = demand;
            }
        }
        return first == null ? Optional.empty() : refuse(Reason.QuotaExceeded, first, explain(quota, peaks));
    }

    private static String explain(Quota quota, Map<String, Long> peaks) {
        String facts = peaks.entrySet().stream()
                .limit(4)
                .map(peak -> {
                    String key = peak.getKey();
                    long hard = quota.hard().getOrDefault(key, 0L);
                    return "%s would reach %s of %s allowed (%s short)"
                            .formatted(
                                    key,
                                    ResourceAmounts.show(key, peak.getValue()),
                                    ResourceAmounts.show(key, hard),
                                    ResourceAmounts.show(key, peak.getValue() - hard));
                })
                .collect(Collectors.joining("; "));
        return "ResourceQuota " + quota.name() + " is too small: " + facts
                + ". Raise the quota, free some of it, or ask for less.";
    }

    private static Optional<Shortage> refuse(Reason reason, Demand demand, String message) {
        return Optional.of(new Shortage.Refused(reason, demand.pod(), message));
    }
}
