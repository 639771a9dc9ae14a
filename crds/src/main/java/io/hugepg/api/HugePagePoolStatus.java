package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator has observed of a pool's nodes. */
public record HugePagePoolStatus(
        @Default("-1") @JsonPropertyDescription("The generation of the spec that this describes; -1 before the first.")
        long observedGeneration,

        @JsonPropertyDescription("Each selected node.") @Nullable
        List<NodePages> nodes,

        @JsonPropertyDescription("Ready, Reconciling and Stalled.") @Nullable
        List<Condition> conditions) {

    /** One node. Every figure counts pages. */
    public record NodePages(
            @JsonPropertyDescription("The node's name.") String name,

            @JsonPropertyDescription("The pool as its kubelet knows it.")
            long pages,

            @JsonPropertyDescription("What the spec or the databases ask for.")
            long wanted,

            @JsonPropertyDescription("The part of the pool that hugepg added, and may take back.")
            long added,

            @JsonPropertyDescription("What is under way on the node, or what holds it up.") @Nullable
            String message) {}
}
