package io.hugepg.controller.runtime;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets the client read all that the API server stores. Jackson's own limits are lower, and one user's object beyond them
 * would stop the watch on every namespace.
 */
@Singleton
final class TolerantReading implements KubernetesClientObjectMapperCustomizer {
    /** The API server takes 10,000 levels and 3 MiB, and a list or an event adds a few levels. */
    private static final StreamReadConstraints STORED = StreamReadConstraints.builder()
            .maxNestingDepth(11_000)
            .maxNameLength(4 << 20)
            .build();

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.getFactory().setStreamReadConstraints(STORED);
        mapper.registerModule(new SimpleModule("hugepg-shallow").addDeserializer(Object.class, new Shallow()));
    }

    /**
     * Reads untyped JSON, and empties what lies deeper than any real field. A watch reads a custom resource as such
     * maps first, and converting those to our classes is recursive.
     */
    private static final class Shallow extends JsonDeserializer<Object> {
        private static final int DEEPEST = 100;

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return plain(context.readTree(parser), 0);
        }

        private static @Nullable Object plain(JsonNode node, int depth) {
            if (node.isObject()) {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                if (depth < DEEPEST) {
                    node.properties().forEach(field -> fields.put(field.getKey(), plain(field.getValue(), depth + 1)));
                }
                return fields;
            }
            if (node.isArray()) {
                List<@Nullable Object> items = new ArrayList<>();
                if (depth < DEEPEST) {
                    node.forEach(item -> items.add(plain(item, depth + 1)));
                }
                return items;
            }
            if (node.isBoolean()) {
                return node.booleanValue();
            }
            return node.isNumber() ? node.numberValue() : node.textValue();
        }
    }
}
