package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Labels and annotations for the objects that the operator creates. */
public record AddedMetadata(
        @Size(max = 64) @JsonPropertyDescription("Up to 64 labels.") @Nullable
        Map<String, String> labels,

        @Size(max = 64) @JsonPropertyDescription("Up to 64 annotations.") @Nullable
        Map<String, String> annotations) {}
