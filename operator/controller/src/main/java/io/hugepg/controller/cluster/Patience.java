package io.hugepg.controller.cluster;

import io.hugepg.core.cluster.Server;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * How long a pass waits for a server. One that gave no answer last time is only glanced at, and asked on beside the pass.
 * Otherwise a few clusters with silent servers would hold every thread, and delay all the others.
 */
final class Patience {
    private static final int MOST_REMEMBERED = 10_000;

    private final Duration usual;
    private final Duration glance;
    private final Map<String, Server.Unreachable> silent = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Server>> asking = new ConcurrentHashMap<>();

    Patience(Duration usual, Duration glance) {
        this.usual = usual;
        this.glance = glance;
    }

    CompletableFuture<Server> await(String podUid, Supplier<CompletableFuture<Server>> question) {
        Server.Unreachable last = silent.get(podUid);
        asking.values().removeIf(CompletableFuture::isDone);
        CompletableFuture<Server> answer = asking.computeIfAbsent(
                podUid,
                any -> question.get()
                        .completeOnTimeout(
                                new Server.Unreachable("it timed out", true), usual.toMillis(), TimeUnit.MILLISECONDS)
                        .whenComplete((server, failure) -> {
                            if (server instanceof Server.Unreachable unreachable) {
                                remember(podUid, unreachable);
                            } else {
                                silent.remove(podUid);
                            }
                        }));
        return last == null ? answer : answer.copy().completeOnTimeout(last, glance.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void remember(String podUid, Server.Unreachable answer) {
        if (silent.size() >= MOST_REMEMBERED) {
            silent.clear();
        }
        silent.put(podUid, answer);
    }
}
