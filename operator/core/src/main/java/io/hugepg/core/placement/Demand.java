package io.hugepg.core.placement;

import io.hugepg.core.memory.Footprint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pod to be created. It replaces the pod of the same name in the site's namespace, if there is one.
 *
 * @param containers what its main container asks for, and then each sidecar
 * @param volume the nodes that its existing volume can reach
 */
public record Demand(
        String pod,
        Map<String, String> labels,
        List<Footprint> containers,
        Constraints constraints,
        NodeSelector volume,
        List<NewClaim> claims) {
    public Demand {
        labels = Map.copyOf(labels);
    }

    /** A pod with one container, and at most one new claim. */
    public Demand(
            String pod,
            Map<String, String> labels,
            Footprint footprint,
            Constraints constraints,
            NodeSelector volume,
            Optional<NewClaim> claim) {
        this(
                pod,
                labels,
                List.of(footprint),
                constraints,
                volume,
                claim.map(List::of).orElse(List.of()));
    }

    /** What the whole pod asks for. */
    public Footprint footprint() {
        return containers.size() == 1
                ? containers.get(0)
                : containers.stream().reduce(Demand::sum).orElseThrow();
    }

    Demand with(List<Footprint> others) {
        return new Demand(pod, labels, others, constraints, volume, claims);
    }

    PodView asPod(String namespace, String node) {
        return new PodView(
                namespace, pod, "", node, labels, footprint(), constraints.apart(), constraints.scope(), false);
    }

    private static Footprint sum(Footprint one, Footprint other) {
        Map<String, Long> requests = new HashMap<>(one.requests());
        other.requests().forEach((resource, amount) -> requests.merge(resource, amount, ResourceAmounts::plus));
        Map<String, Long> limits = new HashMap<>(one.limits());
        other.limits().forEach((resource, amount) -> limits.merge(resource, amount, ResourceAmounts::plus));
        return new Footprint(requests, limits);
    }
}
