package io.hugepg.kube.fleet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An informer's store that keeps only keys, and hands each object on as it arrives. Unlike an event handler it runs
 * before the informer reports that it has synced, and queues no full objects. What it gives back are stubs with a name,
 * which is all that the informer needs to find deletions when it lists again.
 */
final class Feed<T extends HasMetadata> implements ItemStore<T> {
    private final Set<String> keys = ConcurrentHashMap.newKeySet();
    private final Supplier<T> blank;
    private final Consumer<T> put;
    private final BiConsumer<String, String> remove;

    /** {@code remove} takes the namespace, empty for a node, and the name. */
    Feed(Supplier<T> blank, Consumer<T> put, BiConsumer<String, String> remove) {
        this.blank = blank;
        this.put = put;
        this.remove = remove;
    }

    @Override
    public String getKey(T item) {
        return Cache.metaNamespaceKeyFunc(item);
    }

    @Override
    public @Nullable T put(String key, T item) {
        put.accept(item);
        return keys.add(key) ? null : stub(key);
    }

    @Override
    public @Nullable T remove(String key) {
        if (!keys.remove(key)) {
            return null;
        }
        T stub = stub(key);
        remove.accept(
                Absent.orEmpty(stub.getMetadata().getNamespace()),
                stub.getMetadata().getName());
        return stub;
    }

    @Override
    public @Nullable T get(String key) {
        return keys.contains(key) ? stub(key) : null;
    }

    @Override
    public Stream<String> keySet() {
        return keys.stream();
    }

    @Override
    public Stream<T> values() {
        return keys.stream().map(this::stub);
    }

    @Override
    public int size() {
        return keys.size();
    }

    @Override
    public boolean isFullState() {
        return false;
    }

    private T stub(String key) {
        int slash = key.indexOf('/');
        ObjectMeta meta = new ObjectMeta();
        meta.setNamespace(slash < 0 ? null : key.substring(0, slash));
        meta.setName(key.substring(slash + 1));
        T stub = blank.get();
        stub.setMetadata(meta);
        return stub;
    }
}
