package io.hugepg.controller.node;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeSystemInfo;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.label.NodePools;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.PageSize;
import io.hugepg.core.node.NodeFacts;
import io.hugepg.kube.fleet.Quantities;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a Node, which may have been created before its kubelet reported anything. */
final class NodeReader {
    private NodeReader() {}

    static NodeFacts facts(Node node, Optional<String> poolLabel) {
        Map<String, String> labels = node.getMetadata().getLabels();
        Map<String, String> annotations = node.getMetadata().getAnnotations();
        NodeSystemInfo info = Objects.requireNonNullElseGet(node.getStatus().getNodeInfo(), NodeSystemInfo::new);
        String system = labels.getOrDefault("kubernetes.io/os", text(info.getOperatingSystem()));
        return new NodeFacts(
                NodePools.nameOf(labels, poolLabel),
                labels.getOrDefault("node.kubernetes.io/instance-type", ""),
                system.equals("linux"),
                text(info.getArchitecture()),
                text(info.getKernelVersion()),
                text(info.getBootID()),
                node.getStatus().getConditions().stream()
                        .anyMatch(condition ->
                                "Ready".equals(condition.getType()) && "True".equals(condition.getStatus())),
                pages(node.getStatus().getCapacity()),
                pages(node.getStatus().getAllocatable()),
                Optional.ofNullable(annotations.getOrDefault(
                                NodeLabels.STATED_PREEMPTION, labels.get(NodeLabels.STATED_PREEMPTION)))
                        .filter(mode -> !mode.isBlank()),
                annotations.getOrDefault(NodeLabels.INSPECT, ""));
    }

    private static Map<PageSize, Long> pages(Map<String, Quantity> resources) {
        Map<PageSize, Long> pages = new HashMap<>();
        resources.forEach((resource, quantity) -> PageSize.ofResource(resource)
                .ifPresent(size -> pages.put(size, size.pagesIn(new Bytes(Quantities.amount(resource, quantity))))));
        pages.values().removeIf(count -> count == 0);
        return Map.copyOf(pages);
    }

    private static String text(@Nullable String value) {
        return Objects.requireNonNullElse(value, "");
    }
}
