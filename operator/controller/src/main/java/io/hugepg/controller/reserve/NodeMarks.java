package io.hugepg.controller.reserve;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.reserve.PoolPlan;
import io.hugepg.kube.Json;
import io.hugepg.kube.fleet.Fleet;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Gives nodes the labels and the taint that a plan asks for, and takes them from all others. */
@Singleton
final class NodeMarks {
    private static final Logger LOG = Logger.getLogger(NodeMarks.class);

    private final KubernetesClient client;
    private final Fleet fleet;

    NodeMarks(KubernetesClient client, Fleet fleet) {
        this.client = client;
        this.fleet = fleet;
    }

    boolean any() {
        return fleet.nodes().stream()
                .anyMatch(node -> !labels(node, Map.of()).isEmpty()
                        || !taints(node, List.of()).isEmpty());
    }

    void apply(PoolPlan plan) {
        Taint fence =
                new Taint("NoSchedule", NodeLabels.RESIZING, null, plan.ledger().halt() == null ? null : "halted");
        for (Node node : fleet.nodes()) {
            String name = node.getMetadata().getName();
            send(node, taints(node, plan.fenced().equals(Optional.of(name)) ? List.of(fence) : List.of()));
            send(node, labels(node, plan.labels().getOrDefault(name, Map.of())));
        }
    }

    /** One failure holds up nothing else, and the plan waits until it sees the taint. */
    private void send(Node node, ObjectNode patch) {
        try {
            if (!patch.isEmpty()) {
                client.resource(node).patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString());
            }
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                LOG.warnf(
                        "Node %s could not be marked for its HugePagePool: %s",
                        node.getMetadata().getName(), e.getMessage());
            }
        }
    }

    private static ObjectNode labels(Node node, Map<String, String> wanted) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        Map<String, String> labels = node.getMetadata().getLabels();
        Stream.concat(
                        labels.keySet().stream().filter(key -> key.startsWith(NodeLabels.MOST_PAGES)),
                        wanted.keySet().stream())
                .filter(key -> !Objects.equals(labels.get(key), wanted.get(key)))
                .forEach(key -> patch.withObject("/metadata/labels").put(key, wanted.get(key)));
        return patch;
    }

    private static ObjectNode taints(Node node, List<Taint> wanted) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        Predicate<Taint> ours = taint -> NodeLabels.RESIZING.equals(taint.getKey());
        List<Taint> present = node.getSpec().getTaints();
        if (!present.stream().filter(ours).toList().equals(wanted)) {
            // The list is replaced whole, so it must be the one that was seen.
            patch.withObject("/metadata")
                    .put("resourceVersion", node.getMetadata().getResourceVersion());
            patch.withObject("/spec")
                    .set(
                            "taints",
                            Json.tree(Stream.concat(present.stream().filter(ours.negate()), wanted.stream())
                                    .toList()));
        }
        return patch;
    }
}
