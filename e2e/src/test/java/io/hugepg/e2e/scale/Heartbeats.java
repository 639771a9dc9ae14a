package io.hugepg.e2e.scale;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Patches each of some objects once in a period, evenly spread, until it is closed. */
final class Heartbeats implements AutoCloseable {
    private static final int THREADS = 8;

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final AtomicLong next = new AtomicLong();
    private final AtomicLong sent = new AtomicLong();
    private volatile boolean closed;

    private Heartbeats(Api api, Chores chores, List<String> paths, Duration period, Supplier<String> patch) {
        long start = System.nanoTime();
        Runnable beat = () -> {
            try {
                while (!closed) {
                    long turn = next.getAndIncrement();
                    LockSupport.parkNanos(start + turn * period.toNanos() / paths.size() - System.nanoTime());
                    api.patch(paths.get((int) (turn % paths.size())), patch.get());
                    sent.incrementAndGet();
                }
            } catch (RuntimeException e) {
                chores.fail(e);
            }
        };
        IntStream.range(0, THREADS).forEach(any -> threads.execute(beat));
    }

    /** A kubelet reports an unchanged status every five minutes. */
    static Heartbeats ofKubelets(Api api, Chores chores, Size size, Duration period) {
        List<String> paths = IntStream.range(0, size.nodes())
                .mapToObj(i -> Api.path("", "nodes", SimulatedNodes.name(i)) + "/status")
                .toList();
        return new Heartbeats(api, chores, paths, period, () -> Texts.template("node-conditions.json", Texts.now()));
    }

    static Heartbeats ofPatroni(Api api, Chores chores, List<String> leaderLocks) {
        return new Heartbeats(
                api,
                chores,
                leaderLocks,
                Duration.ofSeconds(2),
                () -> Texts.json(Map.of(
                        "metadata",
                        Map.of("annotations", Map.of("renewTime", Instant.now().toString())))));
    }

    long sent() {
        return sent.get();
    }

    @Override
    public void close() {
        closed = true;
        threads.shutdown();
    }
}
