package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** A status condition, in the form that Kubernetes tools read. */
public record Condition(
        @Required @JsonPropertyDescription("What the condition is about.")
        String type,

        @Required @JsonPropertyDescription("True, False or Unknown.")
        String status,

        @Required @JsonPropertyDescription("The cause, as one word for programs.")
        String reason,

        @Required @JsonPropertyDescription("The fact, its cause and the fix, for people.")
        String message,

        @JsonPropertyDescription("The generation of the spec that this describes.")
        long observedGeneration,

        @Required @JsonPropertyDescription("When the status last changed.")
        String lastTransitionTime) {}
