package io.hugepg.core.placement;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Footprint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A ResourceQuota, with amounts under the quota's own names ({@code requests.cpu}).
 *
 * @param scopes each keyed by a scope's name; all must hold for the quota to apply
 */
public record Quota(String name, Map<String, Long> hard, Map<String, Long> used, List<LabelRule> scopes) {
    private static final Set<String> COMPUTE =
            Set.of(ResourceAmounts.CPU, ResourceAmounts.MEMORY, ResourceAmounts.EPHEMERAL_STORAGE);
    private static final List<String> MANDATORY =
            List.of("cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory");

    public Quota {
        hard = Map.copyOf(hard);
        used = Map.copyOf(used);
        scopes = List.copyOf(scopes);
    }

    /** What the pod counts for; nothing if it is outside the scopes. */
    Map<String, Long> charge(PodView pod) {
        if (!covers(pod)) {
            return Map.of();
        }
        Map<String, Long> charge = new HashMap<>(Map.of(ResourceAmounts.PODS, 1L, "count/pods", 1L));
        pod.footprint().requests().forEach((resource, amount) -> {
            charge.put("requests." + resource, amount);
            if (COMPUTE.contains(resource) || ResourceAmounts.isPages(resource)) {
                charge.put(resource, amount);
            }
        });
        pod.footprint().limits().forEach((resource, amount) -> {
            if (COMPUTE.contains(resource)) {
                charge.put("limits." + resource, amount);
            }
        });
        return charge;
    }

    Map<String, Long> charge(NewClaim claim) {
        if (!scopes.isEmpty()) {
            return Map.of();
        }
        String ofClass = claim.storageClass() + ".storageclass.storage.k8s.io/";
        long size = claim.size().value();
        return Map.ofEntries(
                Map.entry("persistentvolumeclaims", 1L),
                Map.entry("count/persistentvolumeclaims", 1L),
                Map.entry("requests.storage", size),
                Map.entry(ofClass + "persistentvolumeclaims", 1L),
                Map.entry(ofClass + "requests.storage", size));
    }

    /** A quota on cpu or memory refuses any pod that leaves that value out. */
    Optional<String> missingFrom(PodView pod) {
        Map<String, Long> charge = charge(pod);
        return MANDATORY.stream()
                .filter(key -> !charge.isEmpty() && hard.containsKey(key) && !charge.containsKey(key))
                .map(key -> key.contains(".") ? key : "requests." + key)
                .findFirst();
    }

    private boolean covers(PodView pod) {
        Footprint footprint = pod.footprint();
        boolean bestEffort = Stream.of(ResourceAmounts.CPU, ResourceAmounts.MEMORY)
                .allMatch(name ->
                        footprint.request(name) == 0 && footprint.limits().getOrDefault(name, 0L) == 0);
        Map<String, String> traits = new HashMap<>();
        traits.put(bestEffort ? "BestEffort" : "NotBestEffort", "");
        traits.put(pod.scope().deadline() ? "Terminating" : "NotTerminating", "");
        if (pod.scope().crossNamespace()) {
            traits.put("CrossNamespacePodAffinity", "");
        }
        if (!pod.scope().priorityClass().isEmpty()) {
            traits.put("PriorityClass", pod.scope().priorityClass());
        }
        return LabelRule.allMatch(scopes, traits);
    }

    /**
     * What a quota's scopes ask of a pod, beside its footprint.
     *
     * @param priorityClass empty if none
     * @param deadline whether it has {@code activeDeadlineSeconds}
     * @param crossNamespace whether any of its pod affinity terms names or selects namespaces
     */
    public record Scope(String priorityClass, boolean deadline, boolean crossNamespace) {
        public static final Scope PLAIN = new Scope("", false, false);
    }
}
