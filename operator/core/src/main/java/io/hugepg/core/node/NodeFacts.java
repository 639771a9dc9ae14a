package io.hugepg.core.node;

import io.hugepg.core.label.NodeLabels;
import io.hugepg.core.label.NodePools;
import io.hugepg.core.memory.PageSize;
import java.util.Map;
import java.util.Optional;

/**
 * What the Node object says.
 *
 * @param capacity pages that the kubelet found when it started; sizes without any are left out
 * @param advertised the part of them that pods may request
 * @param statedPreemption as an administrator typed it
 * @param token the value of {@link NodeLabels#INSPECT}, or empty
 */
public record NodeFacts(
        String pool,
        String instanceType,
        boolean linux,
        String architecture,
        String release,
        String bootId,
        boolean ready,
        Map<PageSize, Long> capacity,
        Map<PageSize, Long> advertised,
        Optional<String> statedPreemption,
        String token) {

    /** Whether it should resemble its pool's other nodes. Nodes without any pool label have nothing in common. */
    public boolean pooled() {
        return linux && !release.isEmpty() && !pool.equals(NodePools.nameOf(Map.of(), Optional.empty()));
    }
}
