package io.hugepg.core.node;

import io.hugepg.core.memory.PageSize;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Nodes and probes for tests, with 2Mi pages. */
final class ExampleNodes {
    static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");

    private ExampleNodes() {}

    static Map<PageSize, Long> pages(long count) {
        return count == 0 ? Map.of() : Map.of(PageSize.MI_2, count);
    }

    static NodeFacts node(long advertised) {
        return node(advertised, "6.12.1", "large", null, "");
    }

    static NodeFacts node(long advertised, String release, String type, String stated, String token) {
        return new NodeFacts(
                "db",
                type,
                true,
                "amd64",
                release,
                "boot",
                true,
                pages(advertised),
                pages(advertised),
                Optional.ofNullable(stated),
                token);
    }

    static String output(String lines) {
        return "begin\nversion Linux #1 SMP PREEMPT_DYNAMIC\nsysfs\n" + lines + "\nend\n";
    }

    static ProbeHistory.Start start(NodeFacts node, long inUse) {
        return new ProbeHistory.Start(NOON, node.token(), node.advertised(), pages(inUse));
    }

    /** One more probe, which found these counts: total, free, reserved and surplus. */
    static ProbeHistory probe(ProbeHistory history, NodeFacts node, String counts, long before, long after) {
        return history.succeeded(
                start(node, before), ProbeReport.parse(output("cgroup rw\npool 2048kB " + counts)), pages(after));
    }

    static ProbeHistory probed(NodeFacts node, String counts) {
        return probe(ProbeHistory.none("boot"), node, counts, 0, 0);
    }
}
