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
        List<String> extensions,

        @Size(min = 1, max = 63)
        @JsonPropertyDescription("The encoding of a new database. The default is UTF8.")
        @Nullable
        String encoding,

        @Size(min = 1, max = 128)
        @JsonPropertyDescription("The locale of a new database, such as C, or de-DE with icu. The default is C.UTF-8.")
        @Nullable
        String locale,

        @Size(min = 1, max = 16)
        @JsonPropertyDescription("What provides the locale: libc, which is the default, icu or builtin.")
        @Nullable
        String localeProvider,

        @Size(max = 20)
        @JsonPropertyDescription("Scripts that run once, in order and as the owner, when the database is created.")
        @Nullable
        List<Script> initSql) {

    /** A key of a ConfigMap or of a Secret. */
    public record Script(
            @Size(min = 1, max = 253) @JsonPropertyDescription("The ConfigMap that has it.") @Nullable
            String configMap,

            @Size(min = 1, max = 253)
            @JsonPropertyDescription("The Secret that has it, in place of a ConfigMap.")
            @Nullable
            String secret,

            @Required @Size(min = 1, max = 253) @JsonPropertyDescription("Its key there.")
            String key) {}
}
