package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Generates a kind's CustomResourceDefinition, and adds what Fabric8's annotations cannot say. */
final class Definitions {
    static final List<Class<? extends HasMetadata>> KINDS = List.of(
            PostgresCluster.class,
            HugePageNode.class,
            HugePageBenchmark.class,
            PostgresBackup.class,
            HugePagePool.class);

    /** The fields that have one of Kubernetes' own types, and where kubectl explains those. */
    private static final Map<String, String> BORROWED = Map.of(
            "affinity",
            "pod.spec.affinity",
            "tolerations",
            "pod.spec.tolerations",
            "topologySpreadConstraints",
            "pod.spec.topologySpreadConstraints",
            "imagePullSecrets",
            "pod.spec.imagePullSecrets",
            "from",
            "networkpolicy.spec.ingress.from",
            "env",
            "pod.spec.containers.env",
            "envFrom",
            "pod.spec.containers.envFrom",
            "volumes",
            "pod.spec.volumes",
            "volumeMounts",
            "pod.spec.containers.volumeMounts",
            "sidecars",
            "pod.spec.initContainers");

    private static final String QUANTITY =
            "^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$";

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .build();

    private Definitions() {}

    static ObjectNode of(Class<? extends HasMetadata> kind) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "generated-crds"));
        new CRDGenerator()
                .inOutputDir(folder.toFile())
                .customResourceClasses(List.of(kind))
                .generate();
        ObjectNode definition =
                (ObjectNode) YAML.readTree(folder.resolve(HasMetadata.getFullResourceName(kind) + "-v1.yml")
                        .toFile());
        ObjectNode version = (ObjectNode) definition.at("/spec/versions/0");
        orderColumns(kind, version);

        ObjectNode schema = (ObjectNode) version.at("/schema/openAPIV3Schema");
        schema.put("description", kind.getAnnotation(JsonClassDescription.class).value());
        if (schema.at("/properties/spec") instanceof ObjectNode spec) {
            spec.put("description", "What is asked for.");
            if (!spec.has("required")) {
                spec.putObject("default");
            }
        }
        ObjectNode status = (ObjectNode) schema.at("/properties/status");
        status.put("description", "What the operator has observed.");
        if (status.at("/properties").has("observedGeneration")) {
            // GitOps tools take an empty status for healthy.
            status.putObject("default").put("observedGeneration", -1);
        }
        complete(schema, "");
        if (kind == PostgresCluster.class) {
            addRules(schema);
        }
        return definition;
    }

    static String yaml(JsonNode definition) throws JsonProcessingException {
        return "# Generated from the Java classes by: mvn -pl crds test -Dcrds.update\n"
                + YAML.writeValueAsString(definition);
    }

    private static void addRules(ObjectNode schema) {
        for (ClusterRules.Rule rule : ClusterRules.ALL) {
            for (String path : rule.paths()) {
                ObjectNode field =
                        (ObjectNode) (path.isEmpty() ? schema : schema.at(("." + path).replace(".", "/properties/")));
                field.withArrayProperty("x-kubernetes-validations")
                        .addObject()
                        .put("message", rule.message())
                        .put("rule", rule.check().cel());
            }
        }
    }

    /** The generator sorts columns by path; a table reads better in the declared order. */
    private static void orderColumns(Class<?> kind, ObjectNode version) {
        ArrayNode columns = version.putArray("additionalPrinterColumns");
        for (AdditionalPrinterColumn column : kind.getAnnotationsByType(AdditionalPrinterColumn.class)) {
            columns.addObject()
                    .put("name", column.name())
                    .put("jsonPath", column.jsonPath())
                    .put("type", column.type().getValue())
                    .put("priority", column.priority());
        }
    }

    /** Describes and bounds the fields taken from Kubernetes' own types; {@code origin} is empty outside them. */
    private static void complete(JsonNode node, String origin) {
        if (!(node instanceof ObjectNode schema)) {
            return;
        }
        if (!origin.isEmpty() && schema.path("type").asText().equals("integer")) {
            // One object that overflows a Java int would stop the watch on all of them.
            schema.put("minimum", Integer.MIN_VALUE).put("maximum", Integer.MAX_VALUE);
        }
        if (schema.has("x-kubernetes-int-or-string") && !origin.isEmpty() && !origin.endsWith(".port")) {
            // So would a quantity that the client cannot read.
            schema.put("pattern", QUANTITY);
        }
        schema.path("properties").properties().forEach(field -> {
            if (origin.isEmpty()) {
                complete(field.getValue(), BORROWED.getOrDefault(field.getKey(), ""));
            } else {
                String path = origin + "." + field.getKey();
                ((ObjectNode) field.getValue()).put("description", "See kubectl explain " + path);
                complete(field.getValue(), path);
            }
        });
        complete(schema.path("items"), origin);
        complete(schema.path("additionalProperties"), origin);
    }
}
