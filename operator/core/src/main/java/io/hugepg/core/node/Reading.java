package io.hugepg.core.node;

import io.hugepg.core.memory.PageSize;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A probe's report, with what Kubernetes believed at the time.
 *
 * @param time when the probe was started
 * @param inUse the most that pods requested at the probe's start or end
 * @param shortBefore the sizes that the previous probe had found short
 */
public record Reading(
        Instant time,
        ProbeReport report,
        Map<PageSize, Long> advertised,
        Map<PageSize, Long> inUse,
        Set<PageSize> shortBefore) {

    /** Whether the pages of one size that the scheduler would hand out are really there. */
    public PoolHealth health(PageSize size) {
        ProbeReport.Pool pool = report.pool(size);
        long offered = advertised.getOrDefault(size, 0L);
        if (pool.total() < offered) {
            return new PoolHealth.Gone(offered - pool.total());
        }
        long missing = offered - inUse.getOrDefault(size, 0L) - pool.free();
        if (missing <= 0) {
            return new PoolHealth.Healthy();
        }
        return shortBefore.contains(size) ? new PoolHealth.Held(missing) : new PoolHealth.Suspect();
    }

    Set<PageSize> shortSizes() {
        return advertised.keySet().stream()
                .filter(size -> !(health(size) instanceof PoolHealth.Healthy))
                .collect(Collectors.toUnmodifiableSet());
    }
}
