package io.hugepg.core.benchmark;

import io.hugepg.core.memory.Bytes;

/**
 * Where a benchmark ran. A text that is not known is empty.
 *
 * @param preemption the mode as in the node's label: none, voluntary, full, lazy or rt
 * @param sharedMemoryThp the chosen value of {@code shmem_enabled}
 * @param cores those that the Job could use
 * @param postgres the server's version, such as 17.6
 */
public record Machine(
        String node,
        String instanceType,
        String kernel,
        String preemption,
        String sharedMemoryThp,
        String cpuModel,
        int cores,
        Bytes memory,
        String postgres) {}
