package io.hugepg.core.placement;

import io.hugepg.core.memory.Footprint;
import java.util.List;
import java.util.Map;

/**
 * A pod that has not finished, as the scheduler and quota see it.
 *
 * @param node empty until the pod is bound
 * @param apart its required anti-affinity
 */
public record PodView(
        String namespace,
        String name,
        String uid,
        String node,
        Map<String, String> labels,
        Footprint footprint,
        List<PodTerm> apart,
        Quota.Scope scope,
        boolean terminating) {
    public PodView {
        labels = Map.copyOf(labels);
        apart = List.copyOf(apart);
    }
}
