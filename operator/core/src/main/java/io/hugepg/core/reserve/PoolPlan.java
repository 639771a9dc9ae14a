package io.hugepg.core.reserve;

import io.hugepg.core.status.EventReason;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is to be true after a pass. The ledger is stored first.
 *
 * @param labels by node, its {@link NodeLabels#mostPages} labels; every other node is to have none
 * @param fenced the one node that is to have the taint
 * @param agent the agent's pod. Any other is deleted, unless {@code spareAgent}.
 */
public record PoolPlan(
        PoolLedger ledger,
        Map<String, Map<String, String>> labels,
        Optional<String> fenced,
        Optional<AgentOrder> agent,
        boolean spareAgent,
        List<PoolStatus> statuses,
        List<Notice> notices) {
    /** An Event about a pool, which may be gone. */
    public record Notice(String pool, boolean warning, EventReason reason, String message) {}
}
