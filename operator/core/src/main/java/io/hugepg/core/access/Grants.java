package io.hugepg.core.access;

import io.hugepg.core.text.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The statements that a server still needs. None of them drops a role, a database or an extension. */
public final class Grants {
    private Grants() {}

    /** One statement, what it is for in a user's words, and what to do if it names a locale that the image lacks. */
    public record Grant(String subject, String sql, String localeAdvice) {
        public Grant(String subject, String sql) {
            this(subject, sql, "");
        }

        /** Leaves out the statement, which may hold a password's verifier. */
        @Override
        public String toString() {
            return subject;
        }
    }

    /**
     * A role that exists.
     *
     * @param memberOf for each role that it is a member of, who granted that
     */
    public record Existing(boolean login, Role.Attributes attributes, Map<String, List<String>> memberOf) {}

    /**
     * For the whole server.
     *
     * @param owners of the databases that exist
     * @param verifiers new SCRAM verifiers, for the roles whose password is not the declared one
     */
    public static List<Grant> forServer(
            Access access, Map<String, Existing> roles, Map<String, String> owners, Map<String, String> verifiers) {
        List<Grant> grants = new ArrayList<>();
        access.roles().forEach(role -> role(role, Optional.ofNullable(roles.get(role.name())), verifiers, grants));
        // All roles come first, so that the order of the list does not matter.
        access.roles()
                .forEach(role -> memberships(
                        role,
                        Optional.ofNullable(roles.get(role.name()))
                                .map(Existing::memberOf)
                                .orElse(Map.of()),
                        grants));
        for (Database database : access.databases()) {
            String subject = "database " + quoted(database.name());
            String owner = database.owner();
            if (!owners.containsKey(database.name())) {
                grants.add(new Grant(
                        subject,
                        "create " + subject + " owner " + quoted(Objects.requireNonNullElse(owner, Access.APP))
                                + database.locale().sql()
                                + (database.initSql().isEmpty() ? "" : " connection limit " + Database.AWAITS_INIT_SQL),
                        database.locale().advice()));
            } else if (owner != null && !owner.equals(owners.get(database.name()))) {
                grants.add(new Grant(subject, "alter " + subject + " owner to " + quoted(owner)));
            }
        }
        return grants;
    }

    /** For one database, given the extensions that it has, and those of them that are to be updated. */
    public static List<Grant> forDatabase(Database database, Set<String> installed, Set<String> outdated) {
        return database.extensions().stream()
                .filter(extension -> !installed.contains(extension) || outdated.contains(extension))
                .map(extension -> new Grant(
                        "extension " + quoted(extension) + " in database " + quoted(database.name()),
                        outdated.contains(extension)
                                ? "alter extension " + quoted(extension) + " update"
                                : "set search_path = public; create extension if not exists " + quoted(extension)
                                        + " cascade"))
                .toList();
    }

    /** A script may need any of the roles and extensions, so none runs while Postgres refuses one of those. */
    public static Map<String, Database> dueScripts(Map<String, Database> awaiting, List<String> refusals) {
        return refusals.isEmpty() ? awaiting : Map.of();
    }

    /** Says how an existing database differs from its declaration, which no statement can mend. */
    public static Optional<String> difference(Database database, DatabaseLocale actual, boolean sameEncoding) {
        return database.locale()
                .difference(actual, sameEncoding)
                .map(words -> "The database " + quoted(database.name()) + " has " + Excerpt.message(words)
                        + ", which cannot change. Declare what it has, or copy it into a new database.");
    }

    private static void role(
            Role role, Optional<Existing> existing, Map<String, String> verifiers, List<Grant> grants) {
        List<String> options = new ArrayList<>();
        boolean login = role.login() != null;
        if (existing.filter(found -> found.login() == login).isEmpty()) {
            options.add(login ? "login" : "nologin");
        }
        Role.Attributes attributes = role.attributes();
        if (attributes != null
                && existing.filter(found -> found.attributes().equals(attributes))
                        .isEmpty()) {
            options.add(attributes.sql());
        }
        Optional.ofNullable(verifiers.get(role.name()))
                .ifPresent(verifier -> options.add("password '" + verifier + "'"));
        if (!options.isEmpty()) {
            String subject = "role " + quoted(role.name());
            grants.add(new Grant(
                    subject, (existing.isEmpty() ? "create " : "alter ") + subject + " " + String.join(" ", options)));
        }
    }

    private static void memberships(Role role, Map<String, List<String>> present, List<Grant> grants) {
        List<String> wanted = role.memberOf();
        if (wanted == null) {
            return;
        }
        String name = quoted(role.name());
        String subject = "memberOf of role " + name;
        present.forEach((group, grantors) -> {
            if (!wanted.contains(group)) {
                // A superuser's plain REVOKE would leave what another role has granted.
                grantors.forEach(grantor -> grants.add(new Grant(
                        subject, "revoke " + quoted(group) + " from " + name + " granted by " + quoted(grantor))));
            }
        });
        wanted.stream()
                .distinct()
                .filter(group -> !present.containsKey(group))
                .forEach(group -> grants.add(new Grant(subject, "grant " + quoted(group) + " to " + name)));
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
