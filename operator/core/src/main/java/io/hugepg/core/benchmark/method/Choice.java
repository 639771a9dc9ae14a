package io.hugepg.core.benchmark.method;

import io.hugepg.core.benchmark.Method;
import io.hugepg.core.memory.Footprint;

/** What can be run on one node. */
public sealed interface Choice {
    /** The method, and what its pod asks for. */
    record Feasible(Method method, Footprint footprint) implements Choice {}

    /** The node is too small; {@code why} gives the shortfall and the fix. */
    record Refused(String why) implements Choice {}
}
