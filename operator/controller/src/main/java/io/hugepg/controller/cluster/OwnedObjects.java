package io.hugepg.controller.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hugepg.api.PostgresCluster;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One cluster's objects, as the informers had them when this reconcile first read each kind. */
final class OwnedObjects {
    private final Context<PostgresCluster> context;
    private final Map<Class<?>, List<?>> seen = new HashMap<>();

    OwnedObjects(Context<PostgresCluster> context) {
        this.context = context;
    }

    <T extends HasMetadata> List<T> all(Class<T> type) {
        return seen.computeIfAbsent(type, key -> List.copyOf(context.getSecondaryResources(type))).stream()
                .map(type::cast)
                .toList();
    }

    /** As the informer has them now, for work that outlasts its reconcile. */
    <T extends HasMetadata> List<T> latest(Class<T> type) {
        return List.copyOf(context.getSecondaryResources(type));
    }

    <T extends HasMetadata> Optional<T> named(Class<T> type, String name) {
        return all(type).stream()
                .filter(object -> object.getMetadata().getName().equals(name))
                .findFirst();
    }

    <T extends HasMetadata> Optional<T> like(T wanted) {
        @SuppressWarnings("unchecked")
        Class<T> type = (Class<T>) wanted.getClass();
        return named(type, wanted.getMetadata().getName());
    }
}
