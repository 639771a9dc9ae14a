package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Runs the stand-ins' work, and keeps the first failure so that it ends the trial. */
final class Chores {
    private final ExecutorService threads = Executors.newFixedThreadPool(8);
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    void run(Runnable chore) {
        threads.execute(() -> {
            try {
                chore.run();
            } catch (RuntimeException e) {
                fail(e);
            }
        });
    }

    /** Runs a chore for each object that comes, and another for each that goes. */
    <T extends HasMetadata> void follow(Informable<T> objects, Consumer<T> added, Consumer<T> deleted) {
        objects.inform(new ResourceEventHandler<T>() {
            @Override
            public void onAdd(T object) {
                run(() -> added.accept(object));
            }

            @Override
            public void onUpdate(T before, T now) {}

            @Override
            public void onDelete(T object, boolean stateUnknown) {
                run(() -> deleted.accept(object));
            }
        });
    }

    void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    void check() {
        if (failure.get() != null) {
            throw new IllegalStateException("A stand-in failed", failure.get());
        }
    }
}
