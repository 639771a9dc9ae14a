package io.hugepg.core.reserve;

import io.hugepg.core.memory.PageSize;
import io.hugepg.core.text.Digest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The work on the one node that is being inspected or resized.
 *
 * @param since when the phase began, in epoch seconds
 * @param interruptions how often a resize was cut short. From the first, the pool may differ from what is advertised.
 * @param requested the pages that pods requested before the inspection
 * @param report the agent's last
 */
public record NodeChange(
        String node,
        PageSize size,
        String bootId,
        Phase phase,
        long since,
        int interruptions,
        long requested,
        @Nullable AgentReport report,
        AgentOrder.@Nullable Resize resize) {
    /** In the order in which they come. */
    public enum Phase {
        Inspecting,
        /** The node is tainted, and the budgets of its primaries are tightened. */
        Fencing,
        Resizing,
        /** The kubelet has restarted, and the Node has yet to show it. */
        Advertising
    }

    NodeChange then(Phase next, long now, @Nullable AgentReport latest, AgentOrder.@Nullable Resize to) {
        return new NodeChange(node, size, bootId, next, now, interruptions, requested, latest, to);
    }

    static NodeChange begin(PoolNode node, PageSize size, int interruptions, long now) {
        return new NodeChange(
                node.name(),
                size,
                node.bootId(),
                Phase.Inspecting,
                now,
                interruptions,
                node.requested(size),
                null,
                null);
    }

    boolean fenced() {
        return phase != Phase.Inspecting || interruptions > 0;
    }

    Optional<AgentOrder> order() {
        String id = Digest.of(String.join(
                " ", node, size.toString(), phase.name(), Long.toString(since), Integer.toString(interruptions)));
        return phase == Phase.Inspecting || phase == Phase.Resizing
                ? Optional.of(new AgentOrder(id, node, size, Optional.ofNullable(resize)))
                : Optional.empty();
    }
}
