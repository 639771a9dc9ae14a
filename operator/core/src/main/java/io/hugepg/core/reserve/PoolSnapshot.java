package io.hugepg.core.reserve;

import io.hugepg.core.placement.Constraints;
import io.hugepg.core.placement.PageWant;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that one pass over the HugePagePools has observed.
 *
 * @param enabled whether the chart lets the agent run
 * @param primaryEvictable whether the fenced node has a primary whose budget lets it be evicted while it is unready
 * @param residents where each pod of the node that is being changed may run
 */
public record PoolSnapshot(
        boolean enabled,
        List<DeclaredPool> pools,
        List<PoolNode> nodes,
        List<PageWant> wants,
        PoolLedger ledger,
        Optional<AgentRun> agent,
        boolean primaryEvictable,
        Map<String, Constraints> residents,
        Instant now) {}
