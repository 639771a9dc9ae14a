package io.hugepg.api;

import static io.hugepg.api.Check.above;
import static io.hugepg.api.Check.differs;
import static io.hugepg.api.Check.has;
import static io.hugepg.api.Check.keysAmong;
import static io.hugepg.api.Check.nameMatches;
import static io.hugepg.api.Check.nameUpTo;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The rules of a PostgresCluster that no annotation on one field can say. The CRD gets them as CEL, and the operator and
 * the plugin run them, so that all three refuse the same manifests in the same words.
 */
public final class ClusterRules {
    public static final int LONGEST_NAME = 40;

    private static final List<String> REPOSITORIES =
            List.of("spec.backup.repository", "spec.restore.repository", "spec.standby.repository");

    public static final List<Rule> ALL = List.of(
            new Rule(
                    List.of(""),
                    nameUpTo(LONGEST_NAME).and(nameMatches("^[a-z]([-a-z0-9]*[a-z0-9])?$")),
                    "metadata.name becomes part of Service and pod names: use at most " + LONGEST_NAME
                            + " lower-case letters, digits and hyphens, starting with a letter"),
            new Rule(List.of(""), has("spec"), "spec.storage.size is required"),
            new Rule(
                    List.of("spec"),
                    differs("durability", "StrictSynchronous").or(above("instances", 1)),
                    "StrictSynchronous takes no write without a replica: raise instances, or use Synchronous"),
            new Rule(
                    List.of(
                            "spec.resources.requests",
                            "spec.resources.limits",
                            "spec.pooler.resources.requests",
                            "spec.pooler.resources.limits"),
                    keysAmong("cpu", "memory", "ephemeral-storage"),
                    "only cpu, memory and ephemeral-storage can be set; the operator sizes hugepages-* from spec.postgres.parameters and spec.hugePages"),
            new Rule(
                    REPOSITORIES, Check.oneOf("s3", "azure", "gcs", "volume"), "give one of s3, azure, gcs and volume"),
            new Rule(
                    REPOSITORIES.stream()
                            .flatMap(path -> Stream.of(path + ".s3", path + ".azure", path + ".gcs"))
                            .toList(),
                    has("credentialsSecret").xor(has("identity")),
                    "give either credentialsSecret or identity"),
            new Rule(
                    List.of("spec.standby"),
                    has("repository").or(has("sourceSecret")),
                    "give repository, sourceSecret or both"),
            new Rule(
                    List.of("spec.standby.repository"),
                    has("volume").negated(),
                    "a standby follows an object store, and no volume"),
            new Rule(
                    List.of("spec.backup.retention"),
                    has("fullBackups").and(has("days")).negated(),
                    "give either fullBackups or days"));

    private ClusterRules() {}

    /** It applies to the object at each of the paths that a resource has. The empty path is the resource itself. */
    public record Rule(List<String> paths, Check check, String message) {}

    /** Tells of each broken rule, with its path and its message. The resource must have its defaults filled in. */
    public static void check(JsonNode resource, BiConsumer<String, String> broken) {
        for (Rule rule : ALL) {
            for (String path : rule.paths()) {
                JsonNode self = path.isEmpty() ? resource : resource.at("/" + path.replace('.', '/'));
                if (self.isObject() && !rule.check().test().test(self)) {
                    broken.accept(path.isEmpty() ? "metadata.name" : path, rule.message() + ".");
                }
            }
        }
    }
}
