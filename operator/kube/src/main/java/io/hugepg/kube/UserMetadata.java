package io.hugepg.kube;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hugepg.api.AddedMetadata;
import io.hugepg.core.spec.ExtraMetadata;
import io.hugepg.core.status.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the user's labels and annotations on objects. Each object lists the keys that it got this way, so that a key which
 * leaves the spec is removed, and the keys of others are not.
 */
public final class UserMetadata {
    private static final String KEYS = "hugepg.io/metadata";

    private UserMetadata() {}

    private record Keys(
            @Nullable Set<String> labels, @Nullable Set<String> annotations) {}

    /** Leaves out each entry that it reports a problem with. */
    public static ExtraMetadata read(@Nullable AddedMetadata given, Consumer<Problem> problems) {
        return given == null
                ? ExtraMetadata.NONE
                : ExtraMetadata.read("spec.metadata", given.labels(), given.annotations(), problems);
    }

    /** A copy that has the wanted keys, and none that it was given earlier and are no longer wanted. */
    public static ObjectMeta on(ObjectMeta present, ExtraMetadata wanted) {
        Map<String, String> labels = new TreeMap<>(present.getLabels());
        Map<String, String> annotations = new TreeMap<>(present.getAnnotations());
        Json.read(annotations.remove(KEYS), Keys.class).ifPresent(earlier -> {
            labels.keySet().removeAll(Objects.requireNonNullElse(earlier.labels(), Set.of()));
            annotations.keySet().removeAll(Objects.requireNonNullElse(earlier.annotations(), Set.of()));
        });
        labels.putAll(wanted.labels());
        annotations.putAll(wanted.annotations());
        if (!wanted.equals(ExtraMetadata.NONE)) {
            annotations.put(
                    KEYS,
                    Json.write(new Keys(
                            new TreeSet<>(wanted.labels().keySet()),
                            new TreeSet<>(wanted.annotations().keySet()))));
        }
        return new ObjectMetaBuilder(present)
                .withLabels(labels)
                .withAnnotations(annotations)
                .build();
    }

    /** The JSON merge patch that has the effect of {@link #on}; empty if that would change nothing. */
    public static Optional<String> patch(ObjectMeta present, ExtraMetadata wanted) {
        ObjectMeta next = on(present, wanted);
        Map<String, @Nullable String> labels = changes(present.getLabels(), next.getLabels());
        Map<String, @Nullable String> annotations = changes(present.getAnnotations(), next.getAnnotations());
        return labels.isEmpty() && annotations.isEmpty()
                ? Optional.empty()
                : Optional.of(Json.write(Map.of("metadata", Map.of("labels", labels, "annotations", annotations))));
    }

    private static Map<String, @Nullable String> changes(Map<String, String> before, Map<String, String> after) {
        Map<String, @Nullable String> changes = new HashMap<>();
        Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .forEach(key -> changes.put(key, after.get(key)));
        return changes;
    }
}
