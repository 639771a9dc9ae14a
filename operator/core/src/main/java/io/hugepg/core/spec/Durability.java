package io.hugepg.core.spec;

/** When a commit is acknowledged. */
public enum Durability {
    SYNCHRONOUS,
    STRICT_SYNCHRONOUS,
    ASYNCHRONOUS
}
