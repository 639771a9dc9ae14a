package io.hugepg.core.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared role.
 *
 * @param attributes null leaves all but {@code login} as they are
 * @param memberOf null leaves the memberships as they are
 * @param login null for a role that cannot connect
 */
public record Role(
        String name,
        @Nullable Attributes attributes,
        @Nullable List<String> memberOf,
        @Nullable Login login) {

    /** What {@code CREATE ROLE} sets beside login and password. */
    public record Attributes(
            boolean superuser,
            boolean createDatabase,
            boolean createRole,
            boolean replication,
            boolean bypassRowSecurity,
            int connectionLimit) {
        public static final Attributes NONE = new Attributes(false, false, false, false, false, -1);

        String sql() {
            return String.join(
                    " ",
                    flag(superuser, "superuser"),
                    flag(createDatabase, "createdb"),
                    flag(createRole, "createrole"),
                    flag(replication, "replication"),
                    flag(bypassRowSecurity, "bypassrls"),
                    "connection limit " + connectionLimit);
        }

        private static String flag(boolean set, String word) {
            return set ? word : "no" + word;
        }
    }

    /**
     * How it connects: its connection Secret, the database named there, and the user's Secret with its password.
     *
     * @param chosen whether the spec gives that database; if not, it is only the default for a new Secret
     */
    public record Login(
            String secret,
            String database,
            boolean chosen,
            @Nullable String passwordSecret) {}
}
