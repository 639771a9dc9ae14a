package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The record of a node's probes since it booted. */
public record HugePageNodeProbe(
        @JsonPropertyDescription("The boot that this describes.")
        String bootId,

        @JsonPropertyDescription("The value of the node's hugepg.io/inspect annotation that was last answered.")
        String token,

        @JsonPropertyDescription("The UID of the last probe pod whose outcome is recorded here.") @Nullable
        String podUid,

        @JsonPropertyDescription("The last probe that succeeded.") @Nullable
        Reading last,

        @JsonPropertyDescription("The failures since then.") @Nullable
        Failure failure) {

    /** A probe that succeeded. */
    public record Reading(
            @JsonPropertyDescription("When it was started.") String time,

            @JsonPropertyDescription("What it printed.") String report,

            @JsonPropertyDescription("Pages of each size that were advertised.")
            Map<String, Long> advertised,

            @JsonPropertyDescription("Pages of each size that pods may have been using.")
            Map<String, Long> inUse,

            @JsonPropertyDescription("Sizes that the probe before it had also found short.")
            List<String> shortBefore) {}

    /** Probes that could not run. */
    public record Failure(
            @JsonPropertyDescription("When the last one failed.")
            String time,

            @JsonPropertyDescription("How many failed in a row.")
            int count,

            @JsonPropertyDescription("Why the last one failed.")
            String cause) {}
}
