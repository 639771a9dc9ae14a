package io.hugepg.core.spec;

import io.hugepg.core.memory.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * How replicas follow the primary's hot blocks. A switchover warms its replica in any case.
 *
 * @param readRate the most that a replica reads each second; null leaves it to the size of its buffers
 */
public record Warming(boolean continuous, @Nullable Bytes readRate) {
    public static final Warming USUAL = new Warming(true, null);
}
