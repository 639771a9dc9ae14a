package io.hugepg.core.spec;

/** Whether the spec asks for a pause. It holds even while the rest of the spec is refused. */
public enum RunMode {
    RUNNING,
    HIBERNATING,
    SUSPENDED
}
