package io.hugepg.core.audit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Another product's resource, as parsed JSON. Whatever is absent, or of an unexpected type, reads as empty. */
public record Document(Object content) {
    public static final Document ABSENT = new Document(Map.of());

    /** Fetches a resource from the namespace of the pod in question. */
    @FunctionalInterface
    public interface Source {
        Document get(String apiVersion, String plural, String name);
    }

    Document at(String... path) {
        Object value = content;
        for (String key : path) {
            value = value instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return value == null ? ABSENT : new Document(value);
    }

    boolean exists() {
        return !equals(ABSENT);
    }

    Optional<String> text() {
        return content instanceof Map || content instanceof List ? Optional.empty() : Optional.of(content.toString());
    }

    List<String> texts() {
        return content instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of();
    }

    Map<String, String> entries() {
        Map<String, String> entries = new TreeMap<>();
        if (content instanceof Map<?, ?> map) {
            map.keySet().stream()
                    .map(String::valueOf)
                    .forEach(key -> at(key).text().ifPresent(value -> entries.put(key, value)));
        }
        return entries;
    }
}
