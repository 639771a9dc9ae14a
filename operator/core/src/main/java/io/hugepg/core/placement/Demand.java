package io.hugepg.core.placement;

import io.hugepg.core.memory.Footprint;
import java.util.Map;
import java.util.Optional;

/**
 * A pod to be created. It replaces the pod of the same name in the site's namespace, if there is one.
 *
 * @param volume the nodes that its existing volume can reach
 */
public record Demand(
        String pod,
        Map<String, String> labels,
        Footprint footprint,
        Constraints constraints,
        NodeSelector volume,
        Optional<NewClaim> claim) {
    public Demand {
        labels = Map.copyOf(labels);
    }

    Demand with(Footprint other) {
        return new Demand(pod, labels, other, constraints, volume, claim);
    }

    PodView asPod(String namespace, String node) {
        return new PodView(
                namespace, pod, "", node, labels, footprint, constraints.apart(), constraints.scope(), false);
    }
}
