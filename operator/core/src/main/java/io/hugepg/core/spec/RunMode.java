package io.hugepg.core.spec;

/** Whether the cluster is to run, hibernate or be suspended. It applies even while the rest of the spec is refused. */
public enum RunMode {
    RUNNING,
    HIBERNATING,
    SUSPENDED
}
