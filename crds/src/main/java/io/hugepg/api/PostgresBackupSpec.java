package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;

/** Which backup to take. */
@ValidationRule(value = "self == oldSelf", message = "a backup cannot be changed; create another")
public record PostgresBackupSpec(
        @Required
        @Size(min = 1, max = ClusterRules.LONGEST_NAME)
        @Pattern("^[a-z][-a-z0-9]*$")
        @JsonPropertyDescription("A PostgresCluster in this namespace that has spec.backup.")
        String cluster,

        @Default("Full") @JsonPropertyDescription("Full, or Incremental for what has changed since the last backup.")
        Type type) {
    /** How much is copied. */
    public enum Type {
        Full,
        Incremental
    }
}
