package io.hugepg.e2e.scale;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The suite's templates, and JSON. */
final class Texts {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final Map<String, String> TEMPLATES = new ConcurrentHashMap<>();

    private Texts() {}

    /** A file of {@code resources/scale}, as a format for these values. */
    static String template(String file, Object... values) {
        return String.format(Locale.ROOT, TEMPLATES.computeIfAbsent(file, Texts::load), values);
    }

    static String json(Object value) {
        return JSON.valueToTree(value).toString();
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String load(String file) {
        try (InputStream in = Texts.class.getResourceAsStream("/scale/" + file)) {
            return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
