package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which nodes get pages, and how many. */
@ValidationRule(
        value = "size(self.nodeSelector) > 0",
        message = "an empty spec.nodeSelector would select every node: give a label of the nodes for databases")
public record HugePagePoolSpec(
        @Required @JsonPropertyDescription("The labels that a node must have.")
        Map<String, String> nodeSelector,

        @Default("2Mi") @Size(max = 16) @JsonPropertyDescription("The page size, such as 2Mi or 1Gi.")
        String pageSize,

        @Min(0)
        @Max(100_000_000)
        @JsonPropertyDescription("The pages on each node. Leave it out to follow the databases.")
        @Nullable
        Long pages,

        @Default("50")
        @Min(1)
        @Max(90)
        @JsonPropertyDescription("The most of a node's memory that its huge pages of all sizes may take.")
        int maxMemoryPercent,

        @Default("30m")
        @Size(max = 32)
        @JsonPropertyDescription("How long pages may be idle when following the databases, such as 30m or 2h.")
        String releaseAfter) {}
