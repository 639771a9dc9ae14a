package io.hugepg.controller.node;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.controller.kubernetes.Statuses;
import io.hugepg.core.label.NodeLabels;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The writes of a pass, each skipped when it would change nothing. */
@Singleton
final class NodeWrites {
    private static final Logger LOG = Logger.getLogger(NodeWrites.class);

    private final KubernetesClient client;
    private final Statuses statuses;

    NodeWrites(KubernetesClient client, Statuses statuses) {
        this.client = client;
        this.statuses = statuses;
    }

    /** Returns false if the resource has changed or gone since it was cached. */
    boolean status(HugePageNode resource, HugePageNodeStatus status) {
        if (status.equals(resource.getStatus())) {
            return true;
        }
        if (!statuses.replace(resource, status)) {
            return false;
        }
        List<HugePageNodeStatus.Warning> known =
                resource.getStatus() == null ? null : resource.getStatus().warnings();
        status.warnings().stream()
                .filter(warning -> known == null || !known.contains(warning))
                .forEach(warning ->
                        LOG.warnf("Node %s: %s", resource.getMetadata().getName(), warning.message()));
        return true;
    }

    void labels(Node node, Map<String, String> wanted) {
        Map<String, @Nullable String> changes =
                NodeLabels.changes(node.getMetadata().getLabels(), wanted);
        if (!changes.isEmpty()) {
            // A tree keeps its nulls, whatever the mapper is set to leave out.
            ObjectNode patch = JsonNodeFactory.instance.objectNode();
            ObjectNode labels = patch.putObject("metadata").putObject("labels");
            changes.forEach(labels::put);
            client.resource(node).patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString());
        }
    }

    void delete(HugePageNode resource) {
        client.resource(resource).delete();
    }
}
