package io.hugepg.controller.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.stream.IntStream;

/** Whether an object holds everything that we would apply, whatever defaults and other writers have added. */
final class Subset {
    private Subset() {}

    static boolean holds(JsonNode actual, JsonNode wanted) {
        if (wanted.isObject()) {
            // One more key in a selector matches nothing. Kubernetes replaces a selector whole, so applying ours mends
            // it.
            return actual.path("selector").size() == wanted.path("selector").size()
                    && wanted.properties().stream()
                            .allMatch(field -> holds(actual.path(field.getKey()), field.getValue()));
        }
        if (wanted.isArray()) {
            return actual.size() == wanted.size()
                    && IntStream.range(0, wanted.size()).allMatch(i -> holds(actual.path(i), wanted.path(i)));
        }
        if (actual.isMissingNode()) {
            // The API server leaves out most fields that have their zero value.
            return Set.of("", "false", "0").contains(wanted.asText());
        }
        return actual.asText().equals(wanted.asText());
    }
}
