package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Absent.orEmpty;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.placement.PodView;
import io.hugepg.core.placement.Quota;
import io.hugepg.core.placement.ResourceAmounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reduces a Pod to what the scheduler and quota count. */
final class PodViews {
    private PodViews() {}

    /** Empty for a finished pod, which holds nothing. */
    static Optional<PodView> read(Pod pod, Interner interner) {
        PodStatus status = Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
        PodSpec spec = pod.getSpec();
        if (spec == null || "Succeeded".equals(status.getPhase()) || "Failed".equals(status.getPhase())) {
            return Optional.empty();
        }
        ObjectMeta meta = pod.getMetadata();
        Affinity affinity = Objects.requireNonNullElseGet(spec.getAffinity(), Affinity::new);
        return Optional.of(new PodView(
                meta.getNamespace().intern(),
                meta.getName(),
                orEmpty(meta.getUid()),
                orEmpty(spec.getNodeName()).intern(),
                interner.labels(meta.getLabels()),
                interner.share(footprint(spec, status)),
                interner.share(List.copyOf(SchedulingRules.antiAffinity(affinity))),
                interner.share(new Quota.Scope(
                        orEmpty(spec.getPriorityClassName()),
                        spec.getActiveDeadlineSeconds() != null,
                        SchedulingRules.crossesNamespaces(affinity))),
                meta.getDeletionTimestamp() != null));
    }

    private static Footprint footprint(PodSpec spec, PodStatus status) {
        Map<String, Long> requests = total(spec, status, ResourceRequirements::getRequests);
        Map<String, Long> limits = total(spec, status, ResourceRequirements::getLimits);
        Quantities.observed(spec.getOverhead()).forEach((resource, amount) -> {
            requests.merge(resource, amount, ResourceAmounts::plus);
            limits.computeIfPresent(resource, (any, limit) -> ResourceAmounts.plus(limit, amount));
        });
        return new Footprint(requests, limits);
    }

    private static Map<String, Long> total(
            PodSpec spec, PodStatus status, Function<ResourceRequirements, Map<String, Quantity>> side) {
        Map<String, Long> running = new HashMap<>();
        Map<String, Long> starting = new HashMap<>();
        for (Container init : orEmpty(spec.getInitContainers())) {
            Map<String, Long> own = amounts(init, status.getInitContainerStatuses(), side);
            if ("Always".equals(init.getRestartPolicy())) {
                merge(running, own, ResourceAmounts::plus);
            } else {
                // It runs beside the sidecars that were declared before it.
                merge(starting, merge(own, running, ResourceAmounts::plus), Math::max);
            }
        }
        for (Container container : orEmpty(spec.getContainers())) {
            merge(running, amounts(container, status.getContainerStatuses(), side), ResourceAmounts::plus);
        }
        merge(running, starting, Math::max);
        running.putAll(amounts(spec.getResources(), side));
        return running;
    }

    /** While a container is resized in place, it holds the larger of its old and new amounts. */
    private static Map<String, Long> amounts(
            Container container,
            @Nullable List<ContainerStatus> statuses,
            Function<ResourceRequirements, Map<String, Quantity>> side) {
        Map<String, Long> amounts = amounts(container.getResources(), side);
        for (ContainerStatus status : orEmpty(statuses)) {
            if (Objects.equals(status.getName(), container.getName())) {
                merge(amounts, amounts(status.getResources(), side), Math::max);
            }
        }
        return amounts;
    }

    private static Map<String, Long> amounts(
            @Nullable ResourceRequirements resources, Function<ResourceRequirements, Map<String, Quantity>> side) {
        return Quantities.observed(resources == null ? null : side.apply(resources));
    }

    private static Map<String, Long> merge(Map<String, Long> into, Map<String, Long> more, BinaryOperator<Long> how) {
        more.forEach((resource, amount) -> into.merge(resource, amount, how));
        return into;
    }
}
