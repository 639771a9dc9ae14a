package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Postgres database. */
public record DeclaredDatabase(
        @Required @Size(min = 1, max = 63) @JsonPropertyDescription("The name, exactly as Postgres stores it.")
        String name,

        @Size(min = 1, max = 63)
        @JsonPropertyDescription("The role that owns it. Without one, a new database belongs to app.")
        @Nullable
        String owner,

        @Size(max = 50)
        @JsonPropertyDescription("Extensions to create in it, with those that they need. The image must have them.")
        @Nullable
        List<String> extensions) {}
