package io.hugepg.core.benchmark;

import io.hugepg.core.memory.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a benchmark takes from the user's scripts and cluster.
 *
 * @param scripts their names, in the order of running; empty for a built-in workload
 * @param restored at most how large the restored data is; null if it is generated
 * @param extraSegment the shared memory that the cluster's parameters take beside the buffers
 */
public record OwnWork(
        List<String> scripts,
        String database,
        @Nullable String cluster,
        @Nullable Bytes restored,
        Bytes extraSegment,
        Bytes workMem) {

    /** The workload that stands for the scripts. */
    public static final String CUSTOM = "custom";
}
