package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PgBouncer in front of the primary. */
public record DeclaredPooler(
        @Default("2") @Min(1) @Max(9) @JsonPropertyDescription("How many PgBouncer pods to run, from 1 to 9.")
        int instances,

        @Default("Transaction")
        @JsonPropertyDescription(
                "Transaction: a client holds a server connection for one transaction, and waits through planned changes. Session: it holds one until it leaves.")
        Mode mode,

        @Size(max = 64)
        @JsonPropertyDescription(
                "pgbouncer.ini settings, as strings, numbers or booleans. The size of the pools follows max_connections.")
        @JsonDeserialize(contentUsing = Lenient.Scalar.class)
        @Nullable
        Map<String, JsonNode> parameters,

        @JsonPropertyDescription("Each pod's CPU and memory.")
        PostgresClusterSpec.@Nullable Resources resources,

        @JsonPropertyDescription(
                "Where the pods may run. The default takes the tolerations and the priority class of spec.scheduling.")
        @Nullable
        Scheduling scheduling,

        @Size(min = 1, max = 512)
        @Pattern("^\\S+$")
        @JsonPropertyDescription(
                "An image with PgBouncer 1.24 or later and Python 3.11 or later. The default is the chart's Postgres image; spec.image does not move it.")
        @Nullable
        String image) {

    /** How long a client holds a server connection. */
    public enum Mode {
        Transaction,
        Session
    }
}
