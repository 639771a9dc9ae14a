package io.hugepg.core.status;

/** The reason of a Kubernetes Event: that of a condition, or an {@link Occurrence}. */
public sealed interface EventReason permits Reason, Occurrence {
    String name();
}
