package io.hugepg.e2e.scale;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads and writes the API server's store, which takes objects far faster than the API server does. */
final class Etcd {
    static final String URL = "http://127.0.0.1:2379";

    private static final int BATCH = 100;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Object> batch = new ArrayList<>();

    /** A value's bytes, one to a character. */
    String get(String key) {
        String value =
                post("range", Map.of("key", encode(key))).at("/kvs/0/value").textValue();
        return new String(Base64.getDecoder().decode(Objects.requireNonNull(value, key)), StandardCharsets.ISO_8859_1);
    }

    void put(String key, String value) {
        batch.add(Map.of("requestPut", Map.of("key", encode(key), "value", encode(value))));
        if (batch.size() == BATCH) {
            flush();
        }
    }

    void flush() {
        post("txn", Map.of("success", batch));
        batch.clear();
    }

    private JsonNode post(String operation, Object body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(URL + "/v3/kv/" + operation))
                .POST(HttpRequest.BodyPublishers.ofString(Texts.json(body)))
                .build();
        HttpResponse<String> response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() != 200) {
            throw new IllegalStateException("etcd says: " + response.body());
        }
        return Texts.parse(response.body());
    }

    private static String encode(String bytes) {
        return Base64.getEncoder().encodeToString(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }
}
