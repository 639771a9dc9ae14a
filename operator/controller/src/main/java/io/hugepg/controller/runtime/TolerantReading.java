package io.hugepg.controller.runtime;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;

/**
 * Lets the client read all that the API server stores. Jackson's own limits are lower, and one user's object beyond them
 * would stop the watch on every namespace.
 */
@Singleton
final class TolerantReading implements KubernetesClientObjectMapperCustomizer {
    /** The API server takes 10,000 levels and 3 MiB, and a list or an event adds a few levels. */
    private static final StreamReadConstraints STORED = StreamReadConstraints.builder()
            .maxNestingDepth(11_000)
            .maxNameLength(4 << 20)
            .build();

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.getFactory().setStreamReadConstraints(STORED);
        mapper.addMixIn(ObjectMeta.class, WithoutManagedFields.class);
    }

    /** They are as deep as the object, and nothing here reads them. An update that omits them keeps them. */
    @JsonIgnoreProperties("managedFields")
    private interface WithoutManagedFields {}
}
