package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Additions to the instances' pods. */
public record DeclaredPod(
        @Size(max = 64)
        @JsonPropertyDescription("Labels, beside those of spec.metadata. A change restarts nothing.")
        @Nullable
        Map<String, String> labels,

        @Size(max = 64)
        @JsonPropertyDescription("Annotations, beside those of spec.metadata. A change restarts nothing.")
        @Nullable
        Map<String, String> annotations,

        @Size(max = 100) @JsonPropertyDescription("Environment variables of the postgres container.") @Nullable
        List<EnvVar> env,

        @Size(max = 16) @JsonPropertyDescription("ConfigMaps and Secrets whose keys become such variables.") @Nullable
        List<EnvFromSource> envFrom,

        @Size(max = 32) @JsonPropertyDescription("More volumes, as in a Pod.") @Nullable
        List<Volume> volumes,

        @Size(max = 32) @JsonPropertyDescription("Where the postgres container mounts those.") @Nullable
        List<VolumeMount> volumeMounts,

        @Size(max = 8) @JsonPropertyDescription("Containers that start before Postgres and stop after it.") @Nullable
        List<Container> sidecars,

        @JsonPropertyDescription(
                "The IDs that every pod of the cluster runs under. The default is 999, or the platform's own on OpenShift.")
        @Nullable
        SecurityContext securityContext) {

    public static final DeclaredPod NONE = new DeclaredPod(null, null, null, null, null, null, null, null);

    /** The IDs that pods run under. */
    public record SecurityContext(
            @Min(1)
            @Max(Integer.MAX_VALUE)
            @JsonPropertyDescription("The user, who owns the data. It cannot change later.")
            @Nullable
            Long runAsUser,

            @Min(0) @Max(Integer.MAX_VALUE) @JsonPropertyDescription("The group.") @Nullable
            Long runAsGroup,

            @Min(0) @Max(Integer.MAX_VALUE) @JsonPropertyDescription("The group that owns the volumes.") @Nullable
            Long fsGroup) {}
}
