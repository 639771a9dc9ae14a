package io.hugepg.e2e.kernels;

import io.fabric8.kubernetes.api.model.Node;
import io.hugepg.api.HugePageNode;
import io.hugepg.api.HugePageNodeStatus;
import io.hugepg.e2e.support.Lab;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;

/** The lab's virtual machine, and what the operator says of it. */
final class Guest {
    static final String NODE = "node5";

    private Guest() {}

    /** Boots or reboots it with this many 2Mi pages, and waits until its node is Ready. */
    static void boot(String series, int pages, String... kernelArguments) {
        Lab.feed("", List.of("guest", "boot", series, Integer.toString(pages)), kernelArguments)
                .ok();
    }

    /** Runs a script as root, outside the node's namespaces. */
    static String shell(String script) {
        return Lab.run("guest", "run", script).ok();
    }

    static void remove() {
        Lab.run("guest", "remove").ok();
    }

    static Optional<Node> node() {
        return Optional.ofNullable(Lab.client().nodes().withName(NODE).get());
    }

    static Map<String, String> labels() {
        return node().orElseThrow().getMetadata().getLabels();
    }

    static Optional<HugePageNode> report() {
        return Optional.ofNullable(
                Lab.client().resources(HugePageNode.class).withName(NODE).get());
    }

    /** Waits for a probe of the present boot. */
    static HugePageNodeStatus inspected() {
        String boot = node().orElseThrow().getStatus().getNodeInfo().getBootID();
        return await("a probe of " + NODE)
                .until(
                        () -> report().map(HugePageNode::getStatus),
                        found -> found.filter(status -> status.pagesCountTowardMemoryLimit() != null
                                        && boot.equals(status.probe().bootId()))
                                .isPresent())
                .orElseThrow();
    }

    /** With the patience that emulation needs, and polls that leave it the cores. */
    static ConditionFactory await(String what) {
        return Lab.await(what).atMost(Duration.ofMinutes(6)).pollInterval(Duration.ofSeconds(1));
    }
}
