package io.hugepg.core.placement;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.memory.PageSize;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A site as it changes while demands are placed on it. It holds only the differences. */
final class Bookings {
    private final Site site;
    private final Map<String, PodView> own = new HashMap<>();
    private final Map<String, Map<String, Long>> taken = new HashMap<>();

    private final boolean growing;

    /** If {@code growing}, pools count as large as their HugePagePools would make them. */
    Bookings(Site site, boolean growing) {
        this.growing = growing;
        this.site = site;
        site.pods().forEach(pod -> own.put(pod.name(), pod));
    }

    boolean growing() {
        return growing;
    }

    /** The bytes of pages that the node lacks for what is booked on it, and for these requests. */
    long overdraft(NodeView node, Map<String, Long> requests) {
        return NodeLabels.pooledSizes(node.labels()).stream()
                .map(PageSize::resourceName)
                .mapToLong(resource ->
                        Math.max(0, ResourceAmounts.plus(requests.getOrDefault(resource, 0L), -free(node, resource))))
                .reduce(0, ResourceAmounts::plus);
    }

    Site site() {
        return site;
    }

    /** Takes away this namespace's pod of that name, and credits its node. */
    Optional<PodView> remove(String name) {
        Optional<PodView> old = Optional.ofNullable(own.remove(name));
        old.ifPresent(pod -> book(pod, -1));
        return old;
    }

    void add(PodView pod) {
        own.put(pod.name(), pod);
        book(pod, 1);
    }

    private void book(PodView pod, long sign) {
        Map<String, Long> account = taken.computeIfAbsent(pod.node(), node -> new HashMap<>());
        pod.footprint()
                .requests()
                .forEach((resource, amount) -> account.merge(resource, sign * amount, ResourceAmounts::plus));
        account.merge(ResourceAmounts.PODS, sign, Long::sum);
    }

    long free(NodeView node, String resource) {
        return node.free(resource) - taken.getOrDefault(node.name(), Map.of()).getOrDefault(resource, 0L);
    }

    /** This namespace's bound pods. */
    Stream<PodView> local() {
        return own.values().stream().filter(pod -> !pod.node().isEmpty());
    }

    Stream<PodView> everywhere() {
        return withLocal(site.nodes().stream().flatMap(node -> node.pods().stream()));
    }

    Stream<PodView> repelling() {
        return withLocal(site.repelling().stream()).filter(pod -> !pod.apart().isEmpty());
    }

    private Stream<PodView> withLocal(Stream<PodView> observed) {
        return Stream.concat(local(), observed.filter(pod -> !pod.namespace().equals(site.namespace())));
    }
}
