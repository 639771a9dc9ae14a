package io.hugepg.kube;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** JSON that is the same text for the same value, so that it can be stored, hashed and compared. */
public final class Json {
    /**
     * Tenants write some of what is read, and a tree takes about thirty times the memory of its text. The largest ledger
     * or benchmark result is far below this.
     */
    static final int MOST_TOKENS = 300_000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxTokenCount(MOST_TOKENS).build())
            // The table of names outlives each read, so long names would pile up in it.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private static final JsonMapper MAPPER = JsonMapper.builder(FACTORY)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value, unless the text is absent, is not one, or has too many tokens. */
    public static <T> Optional<T> read(@Nullable String text, Class<T> type) {
        try {
            return text == null ? Optional.empty() : Optional.ofNullable(MAPPER.readValue(text, type));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    /** The record, unless the tree has a field that it lacks, or lacks one that is not {@link Nullable}. */
    public static <T> Optional<T> readStrictly(JsonNode tree, Class<T> type) {
        try {
            return Optional.<T>ofNullable(MAPPER.readerFor(type)
                            .withFeatures(
                                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                            .readValue(tree))
                    .filter(Json::complete);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static boolean complete(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return complete(map.values());
        }
        if (value instanceof Collection<?> items) {
            return items.stream().allMatch(Json::complete);
        }
        return value instanceof Record
                ? Arrays.stream(value.getClass().getRecordComponents())
                        .allMatch(component -> complete(value, component))
                : value != null;
    }

    private static boolean complete(Object record, RecordComponent component) {
        try {
            Object value = component.getAccessor().invoke(record);
            return value == null ? component.getAnnotatedType().isAnnotationPresent(Nullable.class) : complete(value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("a stored record must be public", e);
        }
    }

    public static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }
}
