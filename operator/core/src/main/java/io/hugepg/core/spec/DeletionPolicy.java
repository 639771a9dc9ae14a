package io.hugepg.core.spec;

/** What deleting the resource does to its data. It applies even while the rest of the spec is refused. */
public enum DeletionPolicy {
    RETAIN,
    DELETE
}
