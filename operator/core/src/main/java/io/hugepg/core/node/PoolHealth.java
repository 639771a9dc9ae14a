package io.hugepg.core.node;

/** Whether a node's advertised pages of one size are really there. */
public sealed interface PoolHealth {
    /** Whether new instances must keep off. */
    default boolean excludes() {
        return this instanceof Gone || this instanceof Held;
    }

    /** Every page that no pod requests is free. */
    record Healthy() implements PoolHealth {}

    /** Short in one probe only. A pod that came and went during it looks the same, so a second probe decides. */
    record Suspect() implements PoolHealth {}

    /** In use, in two probes in a row, beyond what pods request. */
    record Held(long pages) implements PoolHealth {}

    /** The pool is smaller than advertised. */
    record Gone(long pages) implements PoolHealth {}
}
