package io.hugepg.controller.runtime;

import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Collects the old generation once it has grown by a sixth. The serial collector of Java 25 does that only when the heap
 * has reached its limit, so the operator would come to hold all the memory that it may, however little it needs.
 */
@Singleton
final class OldGarbage {
    /** Only the serial collector has a pool of this name. */
    private static final String POOL = "Tenured Gen";

    private static final long LEAST_GROWTH = 3 << 20;
    private static final long PAUSE_MILLIS = 250;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "old-garbage");
        thread.setDaemon(true);
        return thread;
    });

    /** Before the SDK's own observer, which returns only when the caches are full. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the process.
    void start(@Observes @Priority(1) StartupEvent event) {
        ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals(POOL))
                .forEach(pool -> timer.scheduleWithFixedDelay(
                        () -> collectIfGrown(pool), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS));
    }

    private static void collectIfGrown(MemoryPoolMXBean pool) {
        long live = pool.getCollectionUsage().getUsed();
        if (pool.getUsage().getUsed() - live > Math.max(LEAST_GROWTH, live / 6)) {
            System.gc();
        }
    }
}
