package io.hugepg.controller.node;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What clusters tell node inspection: which instances cannot map their pages. */
@ApplicationScoped
public class Inspections {
    /** A failure that is not reported again is over: its pod is gone, or now holds its pages. */
    private static final Duration MEMORY = Duration.ofMinutes(2);

    private final Map<String, Failure> byPod = new HashMap<>();
    private final Wakeups wakeups;
    private final InstantSource clock;

    private record Failure(String node, Instant first, Instant latest) {}

    @Inject
    Inspections(Wakeups wakeups) {
        this(wakeups, InstantSource.system());
    }

    Inspections(Wakeups wakeups, InstantSource clock) {
        this.wakeups = wakeups;
        this.clock = clock;
    }

    /**
     * An instance failed to map its pages: the node is probed soon.
     * Call it on every pass while that lasts, at least once a minute.
     */
    public synchronized void pagesFailed(String node, String podUid) {
        Instant now = clock.instant();
        Failure known = current().get(podUid);
        byPod.put(podUid, new Failure(node, known == null ? now : known.first(), now));
        if (known == null) {
            wakeups.add(node);
        }
    }

    /** The instance runs on its pages, so its failure is over. Cheap to call on every pass. */
    public synchronized void pagesMapped(String podUid) {
        byPod.remove(podUid);
    }

    /** When the latest of the node's failing pods began to fail. */
    synchronized Optional<Instant> failedAt(String node) {
        return current().values().stream()
                .filter(failure -> failure.node().equals(node))
                .map(Failure::first)
                .max(Instant::compareTo);
    }

    private Map<String, Failure> current() {
        Instant oldest = clock.instant().minus(MEMORY);
        byPod.values().removeIf(failure -> failure.latest().isBefore(oldest));
        return byPod;
    }
}
