package io.hugepg.controller.cluster;

import io.hugepg.core.observed.ServerState;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Limits how long a reconcile waits for a server. One that did not answer last time gets only a short wait, while the
 * query goes on in the background. Otherwise a few clusters with silent servers would hold every thread.
 */
final class ServerTimeouts {
    private static final int MOST_REMEMBERED = 10_000;

    private final Duration usual;
    private final Duration glance;
    private final Map<String, ServerState.Unreachable> silent = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<ServerState>> asking = new ConcurrentHashMap<>();

    ServerTimeouts(Duration usual, Duration glance) {
        this.usual = usual;
        this.glance = glance;
    }

    CompletableFuture<ServerState> await(String podUid, Supplier<CompletableFuture<ServerState>> question) {
        ServerState.Unreachable last = silent.get(podUid);
        asking.values().removeIf(CompletableFuture::isDone);
        CompletableFuture<ServerState> answer = asking.computeIfAbsent(
                podUid,
                any -> question.get()
                        .completeOnTimeout(
                                new ServerState.Unreachable("it timed out", ServerState.Symptom.BUSY),
                                usual.toMillis(),
                                TimeUnit.MILLISECONDS)
                        .whenComplete((server, failure) -> {
                            if (server instanceof ServerState.Unreachable unreachable) {
                                remember(podUid, unreachable);
                            } else {
                                silent.remove(podUid);
                            }
                        }));
        return last == null ? answer : answer.copy().completeOnTimeout(last, glance.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void remember(String podUid, ServerState.Unreachable answer) {
        if (silent.size() >= MOST_REMEMBERED) {
            silent.clear();
        }
        silent.put(podUid, answer);
    }
}
