package io.hugepg.core.benchmark;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.HugePages;
import java.util.List;
import java.util.Map;

/**
 * What is run on one node.
 *
 * @param workload the name of one of pgbench's built-in scripts
 * @param seconds the length of each run
 * @param rounds how many times each arm runs
 * @param hugePages the request for each huge page arm; the base page arm is always there beside them
 * @param settings the Postgres parameters that every arm shares, other than {@code shared_buffers}
 */
public record Method(
        Profile profile,
        String workload,
        Bytes sharedBuffers,
        int scale,
        int clients,
        int threads,
        int seconds,
        int rounds,
        List<HugePages> hugePages,
        Map<String, String> settings) {

    public int runs() {
        return rounds * (1 + hugePages.size());
    }
}
