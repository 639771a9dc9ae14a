package io.hugepg.controller.node;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hugepg.core.placement.PageWant;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What clusters and benchmarks ask of HugePagePools. Each says it again on every pass, so nothing is stored. */
@Singleton
public final class PageWants {
    /** Several passes of a resource that waits for a pool. Its pages are then still kept for {@code releaseAfter}. */
    private static final Duration MEMORY = Duration.ofMinutes(1);

    private final Map<String, Asked> byOwner = new LinkedHashMap<>();

    private record Asked(List<PageWant> wants, Instant time) {}

    public synchronized void replace(HasMetadata owner, List<PageWant> wants) {
        if (wants.isEmpty()) {
            byOwner.remove(owner.getMetadata().getUid());
        } else {
            byOwner.put(owner.getMetadata().getUid(), new Asked(wants, Instant.now()));
        }
    }

    /** Those that have waited longest come first. */
    public synchronized List<PageWant> all() {
        byOwner.values().removeIf(asked -> asked.time().plus(MEMORY).isBefore(Instant.now()));
        return byOwner.values().stream()
                .flatMap(asked -> asked.wants().stream())
                .toList();
    }
}
