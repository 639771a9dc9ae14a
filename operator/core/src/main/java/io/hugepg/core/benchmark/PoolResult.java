package io.hugepg.core.benchmark;

/** How the benchmark of one pool ended. */
public sealed interface PoolResult {
    String pool();

    /** Its Job ran to the end. */
    record Measured(String pool, Measurement measurement) implements PoolResult {}

    /** No Job was started; {@code why} is one or two whole sentences. */
    record Skipped(String pool, String why) implements PoolResult {}

    /** Its Job gave no result; {@code cause} is one or two whole sentences. */
    record Failed(String pool, String cause) implements PoolResult {}
}
