package io.hugepg.core.benchmark;

/** How the benchmark of one pool ended. */
public sealed interface PoolResult {
    /** The pool's name. That of a result for one of the user's scripts ends in a slash and the script's. */
    String pool();

    static String withoutScript(String name) {
        return name.replaceFirst("(?i)/[^/]*\\.sql$", "");
    }

    /** Its Job ran to the end. */
    record Measured(String pool, Measurement measurement) implements PoolResult {}

    /** No Job was started; {@code why} is one or two whole sentences. */
    record Skipped(String pool, String why) implements PoolResult {}

    /** Its Job gave no result; {@code cause} is one or two whole sentences. */
    record Failed(String pool, String cause) implements PoolResult {}
}
