package io.hugepg.cli.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hugepg.api.ClusterRules;
import io.hugepg.core.status.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Does to a PostgresCluster what the API server would: fills in the CRD's defaults, and refuses what it forbids. */
final class Schema {
    private static final JsonNode SPEC = load().at("/spec/versions/0/schema/openAPIV3Schema/properties/spec");

    private final List<Problem> problems = new ArrayList<>();

    private Schema() {}

    static List<Problem> admit(ObjectNode cluster) {
        Schema schema = new Schema();
        JsonNode spec = cluster.hasNonNull("spec") ? cluster.path("spec") : cluster.putObject("spec");
        schema.check("spec", spec, SPEC);
        ClusterRules.check(cluster, (field, message) -> schema.problems.add(new Problem(field, message)));
        return schema.problems;
    }

    private void check(String field, JsonNode value, JsonNode schema) {
        String type = schema.path("x-kubernetes-int-or-string").asBoolean()
                ? "quantity"
                : schema.path("type").asText();
        boolean typed = switch (type) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "string" -> value.isTextual();
            case "boolean" -> value.isBoolean();
            case "integer" -> value.canConvertToExactIntegral();
            case "quantity" -> value.isTextual() || value.canConvertToExactIntegral();
            default -> true;
        };
        if (!typed) {
            problems.add(new Problem(
                    field,
                    "It must be of type " + type
                            + (value.isValueNode() && type.matches("string|quantity") ? ". Put it in quotes." : ".")));
            return;
        }
        require(
                !schema.has("enum") || schema.path("enum").valueStream().anyMatch(value::equals),
                field,
                "Use one of " + schema.path("enum") + ".");
        require(
                !schema.has("pattern")
                        || !value.isTextual()
                        || Pattern.compile(schema.path("pattern").asText())
                                .matcher(value.asText())
                                .find(),
                field,
                "It must match " + schema.path("pattern").asText() + ".");
        bound(field, schema, "minimum", "maximum", value.asDouble(), "It must be");
        bound(
                field,
                schema,
                "minLength",
                "maxLength",
                value.asText().codePointCount(0, value.asText().length()),
                "Its length must be");
        bound(field, schema, "minItems", "maxItems", value.size(), "Its entries must number");
        bound(field, schema, "minProperties", "maxProperties", value.size(), "Its entries must number");
        if (type.equals("array")) {
            IntStream.range(0, value.size())
                    .forEach(i -> check(field + "[" + i + "]", value.path(i), schema.path("items")));
        } else if (type.equals("object")) {
            checkFields(field, (ObjectNode) value, schema);
        }
    }

    private void checkFields(String field, ObjectNode object, JsonNode schema) {
        object.properties().removeIf(entry -> entry.getValue().isNull());
        JsonNode known = schema.path("properties");
        known.properties().stream()
                .filter(entry -> entry.getValue().has("default") && !object.has(entry.getKey()))
                .forEach(entry -> object.set(
                        entry.getKey(), entry.getValue().path("default").deepCopy()));
        schema.path("required")
                .forEach(name -> require(object.has(name.asText()), field + "." + name.asText(), "It is required."));
        object.properties().forEach(entry -> {
            JsonNode own = known.has(entry.getKey()) ? known.path(entry.getKey()) : schema.path("additionalProperties");
            require(
                    !own.isMissingNode(),
                    field + "." + entry.getKey(),
                    "There is no such field. There are: "
                            + known.properties().stream().map(Map.Entry::getKey).collect(Collectors.joining(", "))
                            + ".");
            check(field + "." + entry.getKey(), entry.getValue(), own);
        });
    }

    private void bound(String field, JsonNode schema, String least, String most, double amount, String words) {
        require(
                !schema.has(least) || amount >= schema.path(least).asDouble(),
                field,
                words + " at least " + schema.path(least).asLong() + ".");
        require(
                !schema.has(most) || amount <= schema.path(most).asDouble(),
                field,
                words + " at most " + schema.path(most).asLong() + ".");
    }

    private void require(boolean holds, String field, String message) {
        if (!holds) {
            problems.add(new Problem(field, message));
        }
    }

    private static JsonNode load() {
        try (InputStream in = Schema.class.getResourceAsStream("/postgresclusters.hugepg.io.yaml")) {
            return new YAMLMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
