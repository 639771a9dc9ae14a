package io.hugepg.core.settings;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Huge pages for what queries allocate outside the buffers. A backend's sorts and hash tables can get transparent huge
 * pages. What parallel workers share can lie in the main segment, and so on its reserved pages.
 *
 * @param transparent whether glibc asks the kernel for transparent huge pages
 * @param allowance what their rounding may cost, which is added to a memory limit and its request
 * @param parallelPool whether the operator sizes {@code min_dynamic_shared_memory}
 * @param wantedPool what that is worth beyond the pages that the segment needs anyway
 * @param reason why {@code transparent} is as it is
 */
public record QueryMemory(boolean transparent, Bytes allowance, boolean parallelPool, Bytes wantedPool, String reason) {
    /** In a pod's settings, for {@code instance.sh} to find. */
    public static final String TRANSPARENT = "hugepg.query_memory";

    public static final String PARALLEL = "min_dynamic_shared_memory";

    public static final QueryMemory NONE =
            new QueryMemory(false, Bytes.ZERO, false, Bytes.ZERO, "spec.hugePages.queryMemory is Disabled.");

    /** The end of a backend's heap, and of the block that it is filling, may each lie in a huge page of their own. */
    private static final Bytes PER_BACKEND = Bytes.mebi(4);
    /** Left free in the last page, for a segment that grows with a minor version. */
    private static final Bytes MARGIN = Bytes.mebi(16);

    private static final Bytes LEAST_POOL = Bytes.mebi(16);
    /** Hash tables below this gain little. A user who sets it runs large queries. */
    private static final Bytes LARGE_WORK_MEM = Bytes.mebi(32);

    /** {@code spec.hugePages.queryMemory}. */
    public enum Mode {
        AUTO,
        ENABLED,
        DISABLED
    }

    public static QueryMemory of(Mode mode, boolean onHugePages, Settings settings, Optional<Bytes> memoryLimit) {
        if (mode == Mode.DISABLED) {
            return NONE;
        }
        Capacity capacity = settings.clusterWide().capacity();
        Bytes rounding = PER_BACKEND.times((long) capacity.connections() + capacity.workerProcesses());
        boolean pool = onHugePages && !settings.parameters().containsKey(PARALLEL);
        Bytes wanted = pool ? oneHashJoin(settings) : Bytes.ZERO;
        if (mode == Mode.AUTO && !onHugePages) {
            return new QueryMemory(false, Bytes.ZERO, pool, wanted, "spec.hugePages.policy is Disabled.");
        }
        if (memoryLimit.isEmpty()) {
            return new QueryMemory(
                    true, Bytes.ZERO, pool, wanted, "There is no memory limit for their rounding to reach.");
        }
        return mode == Mode.AUTO && rounding.times(4).exceeds(memoryLimit.get())
                ? new QueryMemory(
                        false,
                        Bytes.ZERO,
                        pool,
                        wanted,
                        "Their rounding could take " + rounding + ", over a quarter of the memory limit.")
                : new QueryMemory(
                        true,
                        rounding,
                        pool,
                        wanted,
                        "The memory request and limit grow by " + rounding + " for their rounding.");
    }

    /** What a pod with these settings keeps for parallel queries. */
    public static Optional<Bytes> parallel(Map<String, String> settings) {
        return Optional.ofNullable(settings.get(PARALLEL))
                .map(ParameterUnits::bytes)
                .filter(size -> size.exceeds(Bytes.ZERO));
    }

    public static Bytes workMem(Map<String, String> parameters) {
        return ParameterUnits.bytes(parameters.getOrDefault("work_mem", "4MB"));
    }

    /** The pool that fits beside the segment in its own pages. */
    public Bytes spareIn(Bytes segment, PageSize size) {
        Bytes spare = Bytes.mebi(HugePages.covering(segment, size)
                        .total()
                        .minus(segment)
                        .minus(MARGIN)
                        .value()
                >> 20);
        return parallelPool && !LEAST_POOL.exceeds(spare) ? spare : Bytes.ZERO;
    }

    /** A larger pool, which takes more pages. Empty if none is wanted, or if its last page would be mostly waste. */
    public Optional<Bytes> withMorePages(Bytes segment, PageSize size) {
        Bytes spare = spareIn(segment, size);
        Bytes added = HugePages.covering(segment.plus(wantedPool), size)
                .total()
                .minus(HugePages.covering(segment, size).total());
        return Optional.of(wantedPool.plus(spareIn(segment.plus(wantedPool), size)))
                .filter(any ->
                        wantedPool.exceeds(spare) && added.exceeds(Bytes.ZERO) && !added.exceeds(wantedPool.times(2)));
    }

    /** The pool on nodes that have pages to spare. */
    public Bytes poolWithRoom(Bytes segment, PageSize size) {
        return withMorePages(segment, size).orElseGet(() -> spareIn(segment, size));
    }

    /** For a pod's own configuration. */
    public Map<String, String> settings(Bytes pool) {
        Map<String, String> settings = new TreeMap<>();
        if (transparent) {
            settings.put(TRANSPARENT, "on");
        }
        if (pool.exceeds(Bytes.ZERO)) {
            settings.put(PARALLEL, ParameterUnits.size(pool));
        }
        return settings;
    }

    /** Both choices with their reasons, for a pod whose pool has this size. */
    public List<Derived> explained(Bytes pool) {
        Derived own = new Derived(
                "Transparent huge pages",
                transparent ? "on" : "off",
                "For sorts and hash tables, by spec.hugePages.queryMemory. " + reason);
        if (!parallelPool || pool.equals(Bytes.ZERO)) {
            return List.of(own);
        }
        return List.of(
                own,
                new Derived(
                        PARALLEL,
                        ParameterUnits.size(pool),
                        "Huge pages for parallel queries: what rounding up leaves"
                                + (wantedPool.equals(Bytes.ZERO)
                                        ? "."
                                        : ", or, where nodes have the pages free, " + wantedPool
                                                + " for this work_mem.")));
    }

    /** What one parallel hash join may take, up to a quarter of the buffers. */
    private static Bytes oneHashJoin(Settings settings) {
        Map<String, String> parameters = settings.parameters();
        Bytes work = workMem(parameters);
        long workers = Long.parseLong(parameters.getOrDefault("max_parallel_workers_per_gather", "2"));
        double all =
                work.value() * Double.parseDouble(parameters.getOrDefault("hash_mem_multiplier", "2")) * (workers + 1);
        Bytes pool = Bytes.mebi((long) Math.min(all, settings.sharedBuffers().value() / 4.0) >> 20);
        return LARGE_WORK_MEM.exceeds(work) || workers <= 0 || LEAST_POOL.exceeds(pool) ? Bytes.ZERO : pool;
    }
}
