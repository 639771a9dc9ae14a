package io.hugepg.core.reserve;

import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Optional;

/**
 * What one run of the agent is to do. All that the agent gets of it is numbers.
 *
 * @param id tells this run from the one before
 * @param resize empty if it only looks
 */
public record AgentOrder(String id, String node, PageSize size, Optional<Resize> resize) {
    /**
     * Each figure counts pages.
     *
     * @param found the agent does nothing unless the pool still has these
     * @param least if the kernel gives fewer, the agent puts the pool back and restarts nothing
     * @param base the part of the pool that was never added by an agent
     * @param advertised the kubelet is restarted unless the pool ends at this size
     */
    public record Resize(long found, long target, long least, long base, long advertised) {}

    public List<Long> arguments() {
        long kibibytes = size.bytes() / 1024;
        return resize.map(to -> List.of(kibibytes, to.found(), to.target(), to.least(), to.base(), to.advertised()))
                .orElse(List.of(kibibytes));
    }
}
