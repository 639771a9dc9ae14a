package io.hugepg.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Turns a CustomResourceDefinition into a JSON schema of a whole manifest, for editors and linters. */
final class JsonSchemas {
    private JsonSchemas() {}

    /** The path that kubeconform's template {@code Group/ResourceKind_ResourceAPIVersion.json} gives. */
    static String path(JsonNode definition) {
        return "%s/%s_%s.json"
                .formatted(
                        definition.at("/spec/group").asText(),
                        definition.at("/spec/names/singular").asText(),
                        definition.at("/spec/versions/0/name").asText());
    }

    static ObjectNode of(ObjectNode definition) {
        JsonNode version = definition.at("/spec/versions/0");
        ObjectNode schema = definition
                .objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("$comment", "Generated from the Java classes by: mvn -pl crds test -Dcrds.update");
        schema.setAll(version.at("/schema/openAPIV3Schema").<ObjectNode>deepCopy());

        ObjectNode fields = schema.withObjectProperty("properties");
        String apiVersion = definition.at("/spec/group").asText() + "/"
                + version.get("name").asText();
        fields.putObject("apiVersion").put("const", apiVersion);
        fields.putObject("kind").put("const", definition.at("/spec/names/kind").asText());
        fields.putObject("metadata").put("type", "object");
        ArrayNode required = schema.withArrayProperty("required")
                .add("apiVersion")
                .add("kind")
                .add("metadata");
        if (fields.path("spec").has("required")
                && required.valueStream().noneMatch(it -> it.asText().equals("spec"))) {
            required.add("spec");
        }
        tighten(schema);
        return schema;
    }

    static String json(JsonNode schema) throws JsonProcessingException {
        var printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return new ObjectMapper().writer(printer).writeValueAsString(schema) + "\n";
    }

    /** Refuses unknown fields, as kubectl does, and drops the keywords that only Kubernetes reads. */
    private static void tighten(JsonNode node) {
        if (!(node instanceof ObjectNode schema)) {
            return;
        }
        if (schema.has("properties") && !schema.has("x-kubernetes-preserve-unknown-fields")) {
            schema.put("additionalProperties", false);
        }
        schema.properties().removeIf(keyword -> keyword.getKey().startsWith("x-kubernetes-"));
        schema.path("properties").forEach(JsonSchemas::tighten);
        tighten(schema.path("items"));
        tighten(schema.path("additionalProperties"));
    }
}
