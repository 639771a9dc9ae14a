package io.hugepg.kube.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.core.status.Problem;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reads the values of a map of parameters, which YAML may have typed, as text. */
final class ScalarValues {
    private ScalarValues() {}

    static Map<String, String> read(
            Map<String, JsonNode> given, UnaryOperator<String> field, Consumer<Problem> problems) {
        Map<String, String> typed = new TreeMap<>();
        given.forEach((name, value) -> {
            if (value == null || value.isNull() || !value.isValueNode()) {
                problems.accept(new Problem(
                        field.apply(name),
                        "A value is a string, a number or a boolean. Write a list as one string, with commas."));
            } else {
                typed.put(
                        name,
                        value.isNumber() && Double.isFinite(value.doubleValue())
                                ? value.decimalValue().stripTrailingZeros().toPlainString()
                                : value.asText());
            }
        });
        return typed;
    }
}
