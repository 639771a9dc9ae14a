package io.hugepg.kube.fleet;

import static io.hugepg.kube.fleet.Absent.orEmpty;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeCondition;
import io.fabric8.kubernetes.api.model.NodeSpec;
import io.fabric8.kubernetes.api.model.NodeStatus;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.core.placement.NodeView;
import io.hugepg.core.placement.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reduces a Node to what the operator reads. Images, managed fields and heartbeat times are most of a real one. */
final class PrunedNodes {
    private static final String READY = "Ready";

    private PrunedNodes() {}

    static Node prune(Node full, Interner interner) {
        ObjectMeta given = full.getMetadata();
        Map<String, String> annotations = new HashMap<>(orEmpty(given.getAnnotations()));
        annotations.keySet().removeIf(key -> !key.startsWith("hugepg.io/"));
        ObjectMeta meta = new ObjectMeta();
        meta.setName(given.getName().intern());
        meta.setUid(given.getUid());
        meta.setResourceVersion(given.getResourceVersion());
        meta.setCreationTimestamp(given.getCreationTimestamp());
        meta.setLabels(interner.labels(given.getLabels()));
        meta.setAnnotations(interner.labels(annotations));

        NodeSpec spec = new NodeSpec();
        if (full.getSpec() != null) {
            spec.setTaints(List.copyOf(orEmpty(full.getSpec().getTaints())));
            spec.setUnschedulable(full.getSpec().getUnschedulable());
        }

        NodeStatus reported = Objects.requireNonNullElseGet(full.getStatus(), NodeStatus::new);
        NodeStatus status = new NodeStatus();
        status.setCapacity(quantities(reported.getCapacity(), interner));
        status.setAllocatable(quantities(reported.getAllocatable(), interner));
        status.setNodeInfo(reported.getNodeInfo());
        status.setConditions(interner.share(orEmpty(reported.getConditions()).stream()
                .filter(condition -> READY.equals(condition.getType()))
                .map(condition -> new NodeCondition(null, null, null, null, condition.getStatus(), READY))
                .toList()));

        Node node = new Node();
        node.setMetadata(meta);
        node.setSpec(interner.share(spec));
        node.setStatus(status);
        return node;
    }

    /** Whether two pruned nodes differ in nothing but their resource version, as after a heartbeat. */
    static boolean same(Node one, Node other) {
        return Objects.equals(one.getMetadata().getUid(), other.getMetadata().getUid())
                && one.getMetadata().getLabels().equals(other.getMetadata().getLabels())
                && one.getMetadata().getAnnotations().equals(other.getMetadata().getAnnotations())
                && one.getSpec().equals(other.getSpec())
                && one.getStatus().equals(other.getStatus());
    }

    /** The pruned node with no pods on it. */
    static NodeView view(Node node, Interner interner) {
        return new NodeView(
                node.getMetadata().getName(),
                node.getMetadata().getLabels(),
                node.getSpec().getTaints().stream()
                        .map(taint -> new Taint(
                                orEmpty(taint.getKey()), orEmpty(taint.getValue()), orEmpty(taint.getEffect())))
                        .toList(),
                Boolean.TRUE.equals(node.getSpec().getUnschedulable()),
                node.getStatus().getConditions().stream().anyMatch(ready -> "True".equals(ready.getStatus())),
                interner.share(Map.copyOf(Quantities.observed(node.getStatus().getAllocatable()))),
                List.of());
    }

    private static Map<String, Quantity> quantities(@Nullable Map<String, Quantity> given, Interner interner) {
        Map<String, Quantity> canonical = new HashMap<>();
        Quantities.observed(given)
                .forEach(
                        (resource, amount) -> canonical.put(resource, interner.share(Quantities.of(resource, amount))));
        return Map.copyOf(canonical);
    }
}
