package io.hugepg.core.cluster;

/** When a commit is acknowledged. */
public enum Durability {
    SYNCHRONOUS,
    STRICT_SYNCHRONOUS,
    ASYNCHRONOUS
}
