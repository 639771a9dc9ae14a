package io.hugepg.kube.fleet;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Lets equal immutable values share one copy, for as long as anything refers to it. Replicas are mostly alike. */
final class Interner {
    private final Map<Object, WeakReference<Object>> values = new WeakHashMap<>();

    @SuppressWarnings("unchecked") // Equal immutable values can stand in for each other.
    synchronized <T> T share(T value) {
        WeakReference<Object> reference = values.get(value);
        Object known = reference == null ? null : reference.get();
        if (known != null) {
            return (T) known;
        }
        values.put(value, new WeakReference<>(value));
        return value;
    }

    Map<String, String> labels(@Nullable Map<String, String> labels) {
        Map<String, String> copy = new HashMap<>();
        Absent.orEmpty(labels)
                .forEach((key, value) ->
                        copy.put(key.intern(), Absent.orEmpty(value).intern()));
        return share(Map.copyOf(copy));
    }
}
