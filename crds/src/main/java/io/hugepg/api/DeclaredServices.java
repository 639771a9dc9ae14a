package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the cluster's Services are exposed. */
public record DeclaredServices(
        @JsonPropertyDescription("NAME-rw, the primary.") @Nullable
        Exposure rw,

        @JsonPropertyDescription("NAME-ro, the ready replicas.") @Nullable
        Exposure ro,

        @JsonPropertyDescription("NAME-r, every ready instance.") @Nullable
        Exposure r,

        @JsonPropertyDescription("NAME-pooler, while there is a pooler.") @Nullable
        Exposure pooler) {

    /** One Service. */
    public record Exposure(
            @JsonPropertyDescription("ClusterIP, which is the default, NodePort or LoadBalancer.") @Nullable
            Type type,

            @Size(max = 64) @JsonPropertyDescription("Labels, beside those of spec.metadata.") @Nullable
            Map<String, String> labels,

            @Size(max = 64) @JsonPropertyDescription("Annotations, beside those of spec.metadata.") @Nullable
            Map<String, String> annotations,

            @Size(max = 100)
            @JsonPropertyDescription("The networks that a load balancer admits, such as 192.0.2.0/24.")
            @Nullable
            List<String> loadBalancerSourceRanges) {}

    /** As in a Service. */
    public enum Type {
        ClusterIP,
        NodePort,
        LoadBalancer
    }
}
