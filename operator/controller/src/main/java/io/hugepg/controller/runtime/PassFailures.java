package io.hugepg.controller.runtime;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;

/** Counts failed passes. A reconciler catches them, so that it always retries, and the SDK's own count misses them. */
@Singleton
public final class PassFailures {
    private final MeterRegistry registry;

    PassFailures(MeterRegistry registry) {
        this.registry = registry;
    }

    public Counter counter(String reconciler) {
        return registry.counter("hugepg.reconcile.failures", "controller_name", reconciler);
    }
}
