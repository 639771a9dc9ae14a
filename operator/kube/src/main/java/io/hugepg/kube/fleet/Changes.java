package io.hugepg.kube.fleet;

import java.lang.System.Logger;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells listeners of changes, on a thread of its own, so that they may block or read the fleet. Bursts are merged. */
final class Changes implements AutoCloseable {
    private static final Logger LOG = System.getLogger(Changes.class.getName());

    private final Duration debounce;
    private final List<Consumer<String>> nodeListeners = new CopyOnWriteArrayList<>();
    private final List<Runnable> roomListeners = new CopyOnWriteArrayList<>();
    private final Set<String> dueNodes = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean roomDue = new AtomicBoolean();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread daemon = new Thread(task, "fleet-changes");
        daemon.setDaemon(true);
        return daemon;
    });

    Changes(Duration debounce) {
        this.debounce = debounce;
    }

    /** Adds the listener, and then tells it of each node that is {@code present}, so that none falls in between. */
    void onNode(Consumer<String> listener, Supplier<List<String>> present) {
        nodeListeners.add(listener);
        later(Duration.ZERO, () -> present.get().forEach(name -> call(() -> listener.accept(name))));
    }

    /** Adds the listener, and calls it once for what happened before. */
    void onRoom(Runnable listener) {
        roomListeners.add(listener);
        room();
    }

    void node(String name) {
        if (!nodeListeners.isEmpty() && dueNodes.add(name)) {
            later(Duration.ZERO, () -> {
                dueNodes.remove(name);
                nodeListeners.forEach(listener -> call(() -> listener.accept(name)));
            });
        }
    }

    /** The delay runs from the first change, so that constant churn cannot put the call off. */
    void room() {
        if (!roomListeners.isEmpty() && roomDue.compareAndSet(false, true)) {
            later(debounce, () -> {
                roomDue.set(false);
                roomListeners.forEach(Changes::call);
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // call() logs every failure.
    private void later(Duration delay, Runnable task) {
        try {
            thread.schedule(() -> call(task), delay.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException closed) {
            LOG.log(Logger.Level.DEBUG, "A change arrived during shutdown");
        }
    }

    private static void call(Runnable listener) {
        try {
            listener.run();
        } catch (RuntimeException e) {
            LOG.log(Logger.Level.WARNING, "A listener for changes to nodes and pods failed", e);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
