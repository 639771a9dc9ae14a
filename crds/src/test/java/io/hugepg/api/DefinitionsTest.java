package io.hugepg.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class DefinitionsTest {
    private static final String KINDS = "io.hugepg.api.Definitions#KINDS";

    @ParameterizedTest
    @FieldSource(KINDS)
    void committedFilesMatchTheClasses(Class<? extends HasMetadata> kind) throws IOException {
        String expected = Definitions.yaml(Definitions.of(kind));
        for (Path folder : List.of(Path.of("."), Path.of("../helm/hugepg/files/crds"))) {
            assertCommitted(folder.resolve(HasMetadata.getFullResourceName(kind) + ".yaml"), expected);
        }
    }

    @ParameterizedTest
    @FieldSource(KINDS)
    void committedJsonSchemasMatchTheClasses(Class<? extends HasMetadata> kind) throws IOException {
        ObjectNode definition = Definitions.of(kind);
        assertCommitted(
                Path.of("../gitops/schemas", JsonSchemas.path(definition)),
                JsonSchemas.json(JsonSchemas.of(definition)));
    }

    @ParameterizedTest
    @FieldSource(KINDS)
    void everyFieldHasADescription(Class<? extends HasMetadata> kind) throws IOException {
        List<JsonNode> objects = Definitions.of(kind).findValues("properties");
        assertThat(objects).isNotEmpty().allSatisfy(DefinitionsTest::assertDescribed);
    }

    /** Argo CD would show such an object as out of sync for ever. */
    @ParameterizedTest
    @FieldSource(KINDS)
    void noFieldInsideAListItemHasADefault(Class<? extends HasMetadata> kind) throws IOException {
        assertThat(Definitions.of(kind).findValues("items"))
                .isNotEmpty()
                .allSatisfy(item -> assertThat(item.findValues("default")).isEmpty());
    }

    /** A primitive field would put its zero value into the default, where it would override the field's own. */
    @ParameterizedTest
    @FieldSource(KINDS)
    void anObjectOfTheSpecDefaultsToAnEmptyOne(Class<? extends HasMetadata> kind) throws IOException {
        JsonNode spec = Definitions.of(kind).at("/spec/versions/0/schema/openAPIV3Schema/properties/spec");
        assertThat(spec.findValues("default")).noneMatch(value -> value.isObject() && !value.isEmpty());
    }

    private static void assertCommitted(Path file, String expected) throws IOException {
        if (Boolean.getBoolean("crds.update")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, expected);
        }
        assertThat(file).as("run: mvn -pl crds test -Dcrds.update").hasContent(expected);
    }

    private static void assertDescribed(JsonNode properties) {
        properties.properties().forEach(field -> {
            assertThat(field.getValue().path("description").asText())
                    .as(field.getKey())
                    .isNotBlank();
            field.getValue().findValues("properties").forEach(DefinitionsTest::assertDescribed);
        });
    }
}
