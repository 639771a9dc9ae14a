package io.hugepg.controller.node;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Bounds the probes that run at once. A node that is refused is woken in its turn. */
@Singleton
class ProbeSlots {
    private final Set<String> running = new HashSet<>();
    private final Set<String> urgent = new LinkedHashSet<>();
    private final Set<String> routine = new LinkedHashSet<>();
    private final int limit;
    private final Wakeups wakeups;

    @Inject
    ProbeSlots(ProbeConfig config, Wakeups wakeups) {
        this(config.concurrency(), wakeups);
    }

    ProbeSlots(int limit, Wakeups wakeups) {
        if (limit < 1) {
            throw new IllegalArgumentException("HUGEPG_PROBE_CONCURRENCY must be at least 1, not " + limit);
        }
        this.limit = limit;
        this.wakeups = wakeups;
    }

    synchronized boolean acquire(String node, boolean first) {
        if (running.size() < limit) {
            release(node);
            running.add(node);
        } else if (!running.contains(node)) {
            (first ? urgent : routine).add(node);
        }
        return running.contains(node);
    }

    synchronized void release(String node) {
        running.remove(node);
        urgent.remove(node);
        routine.remove(node);
    }

    /** Wakes as many waiting nodes as there are free slots. */
    synchronized void callNext() {
        for (String node : Stream.concat(urgent.stream(), routine.stream())
                .limit(limit - running.size())
                .toList()) {
            urgent.remove(node);
            routine.remove(node);
            wakeups.add(node);
        }
    }
}
