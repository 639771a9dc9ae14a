package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The scheduling fields of a pod. */
public record Scheduling(
        @JsonPropertyDescription("Labels that a node must have.") @Nullable
        Map<String, String> nodeSelector,

        @JsonPropertyDescription("Node taints to tolerate.") @Nullable
        List<Toleration> tolerations,

        @JsonPropertyDescription("Node and pod affinity, as in a Pod.") @Nullable
        Affinity affinity,

        @JsonPropertyDescription("How to spread pods over zones or other domains, as in a Pod.") @Nullable
        List<TopologySpreadConstraint> topologySpreadConstraints,

        @JsonPropertyDescription("The pods' PriorityClass.") @Nullable
        String priorityClassName) {
    public static final Scheduling ANYWHERE = new Scheduling(null, null, null, null, null);
}
