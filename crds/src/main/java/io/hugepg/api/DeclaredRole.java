package io.hugepg.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Postgres role. */
public record DeclaredRole(
        @Required
        @Size(min = 1, max = 63)
        @JsonPropertyDescription("The name, exactly as Postgres stores it: case counts, and nothing is quoted.")
        String name,

        @JsonPropertyDescription(
                "Whether it can connect, and so gets a password and a Secret. The default is false, but true for app.")
        @Nullable
        Boolean login,

        @JsonPropertyDescription("Whether it is a superuser.") @Nullable
        Boolean superuser,

        @JsonPropertyDescription("Whether it can create databases.") @Nullable
        Boolean createDatabase,

        @JsonPropertyDescription("Whether it can create roles.") @Nullable
        Boolean createRole,

        @JsonPropertyDescription("Whether it can stream changes.") @Nullable
        Boolean replication,

        @JsonPropertyDescription("Whether row-level security passes it by.") @Nullable
        Boolean bypassRowSecurity,

        @Min(-1)
        @Max(1000000)
        @JsonPropertyDescription("The most sessions that it may have. The default, -1, is no limit.")
        @Nullable
        Integer connectionLimit,

        @Size(max = 50)
        @JsonPropertyDescription("The roles whose rights it has. If given, any other membership is revoked.")
        @Nullable
        List<String> memberOf,

        @Size(min = 1, max = 253)
        @JsonPropertyDescription(
                "A Secret whose key password is its password, and is followed. The default is a generated one.")
        @Nullable
        String passwordSecret,

        @Size(min = 1, max = 253)
        @JsonPropertyDescription(
                "The name of its connection Secret. The default is CLUSTER-role-NAME; status.roles lists it.")
        @Nullable
        String secretName,

        @Size(min = 1, max = 63)
        @JsonPropertyDescription(
                "The database in its connection Secret. The default is the first that it owns, else app.")
        @Nullable
        String database) {}
