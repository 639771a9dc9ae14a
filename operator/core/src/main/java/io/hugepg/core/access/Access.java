package io.hugepg.core.access;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Digest;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The roles and databases that a cluster should have. {@code app} is always among both. */
public record Access(List<Role> roles, List<Database> databases) {
    public static final String APP = "app";

    private static final int LONGEST_NAME = 63;
    private static final Pattern RESERVED_ROLE = Pattern.compile("postgres|public|none|pg_.*|hugepg_.*");
    private static final Pattern UNFIT = Pattern.compile("[\\p{Cc}\\p{Cs}]|^\\s|\\s$");
    private static final Pattern SECRET_NAME =
            Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");

    /** Checks what the user declared, and adds {@code app}. The result means nothing if a problem was reported. */
    public static Access read(String cluster, List<Role> roles, List<Database> databases, Consumer<Problem> problems) {
        Set<String> secrets =
                new HashSet<>(List.of(cluster + "-ca", cluster + "-tls", cluster + "-backup", cluster + "-app"));
        roles.stream()
                .map(Role::login)
                .filter(Objects::nonNull)
                .map(Role.Login::passwordSecret)
                .filter(Objects::nonNull)
                .forEach(secrets::add);
        for (int i = 0; i < roles.size(); i++) {
            check(cluster, "spec.roles[" + i + "]", roles.get(i), secrets, problems);
        }
        for (int i = 0; i < databases.size(); i++) {
            check("spec.databases[" + i + "]", databases.get(i), problems);
        }
        once("spec.roles", roles.stream().map(Role::name), problems);
        once("spec.databases", databases.stream().map(Database::name), problems);

        List<Role> allRoles = new ArrayList<>(roles);
        if (roles.stream().noneMatch(role -> role.name().equals(APP))) {
            allRoles.add(0, new Role(APP, null, null, new Role.Login(secretOf(cluster, APP), APP, false, null)));
        }
        List<Database> allDatabases = new ArrayList<>(databases);
        if (databases.stream().noneMatch(database -> database.name().equals(APP))) {
            allDatabases.add(0, new Database(APP, null, List.of()));
        }
        return new Access(List.copyOf(allRoles), List.copyOf(allDatabases));
    }

    /** What a cluster has when it declares nothing. */
    public static Access of(String cluster) {
        return read(cluster, List.of(), List.of(), none -> {});
    }

    /** The default name of a role's connection Secret. A name that Kubernetes could not spell gets a digest. */
    public static String secretOf(String cluster, String role) {
        if (role.equals(APP)) {
            return cluster + "-app";
        }
        String plain =
                role.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        if (plain.equals(role.replace('_', '-'))) {
            return cluster + "-role-" + plain;
        }
        return cluster + "-role-" + (plain.isEmpty() ? "" : plain + "-") + Digest.of(role);
    }

    /** The default database of a role's connection Secret. */
    public static String homeOf(String role, List<Database> databases) {
        return databases.stream()
                .filter(database -> role.equals(database.owner()) && !role.equals(APP))
                .map(Database::name)
                .findFirst()
                .orElse(APP);
    }

    /** Applications read the database from their Secret, so a default that has been given out stays. */
    public Access keeping(Map<String, String> databaseByRole) {
        return new Access(
                roles.stream()
                        .map(role -> {
                            Role.Login login = role.login();
                            String kept = databaseByRole.get(role.name());
                            return login == null || login.chosen() || kept == null
                                    ? role
                                    : new Role(
                                            role.name(),
                                            role.attributes(),
                                            role.memberOf(),
                                            new Role.Login(login.secret(), kept, false, login.passwordSecret()));
                        })
                        .toList(),
                databases);
    }

    /** The roles that can connect, by name. */
    public Map<String, Role.Login> logins() {
        Map<String, Role.Login> logins = new LinkedHashMap<>();
        roles.forEach(role -> Optional.ofNullable(role.login()).ifPresent(login -> logins.put(role.name(), login)));
        return logins;
    }

    private static void check(
            String cluster, String field, Role role, Set<String> secrets, Consumer<Problem> problems) {
        name(field + ".name", role.name(), problems);
        if (RESERVED_ROLE.matcher(role.name()).matches()) {
            problems.accept(
                    new Problem(
                            field + ".name",
                            role.name()
                                    + " belongs to Postgres or the operator. Choose another name; any role can be a superuser."));
        }
        Stream.ofNullable(role.memberOf())
                .flatMap(List::stream)
                .forEach(group -> name(field + ".memberOf", group, problems));
        Role.Login login = role.login();
        if (login == null) {
            return;
        }
        name(field + ".database", login.database(), problems);
        if (role.name().equals(APP)) {
            if (!login.secret().equals(secretOf(cluster, APP))) {
                problems.accept(new Problem(
                        field + ".secretName", "The Secret of app is always " + cluster + "-app. Remove it."));
            }
        } else if (!SECRET_NAME.matcher(login.secret()).matches()) {
            problems.accept(new Problem(field + ".secretName", "Use lower-case letters, digits and hyphens."));
        } else if (!secrets.add(login.secret())) {
            problems.accept(new Problem(
                    field + ".secretName",
                    "The Secret " + login.secret()
                            + " has another use in this cluster. Give this role another secretName."));
        }
    }

    private static void check(String field, Database database, Consumer<Problem> problems) {
        name(field + ".name", database.name(), problems);
        if (database.name().matches("template[01]")) {
            problems.accept(new Problem(field + ".name", "The templates belong to Postgres. Choose another name."));
        }
        Optional.ofNullable(database.owner()).ifPresent(owner -> name(field + ".owner", owner, problems));
        database.extensions().forEach(extension -> name(field + ".extensions", extension, problems));
    }

    private static void name(String field, String name, Consumer<Problem> problems) {
        int bytes = name.getBytes(StandardCharsets.UTF_8).length;
        if (bytes == 0 || bytes > LONGEST_NAME) {
            problems.accept(new Problem(
                    field, "A name takes 1 to 63 bytes of UTF-8, and this one takes " + bytes + ". Choose another."));
        } else if (UNFIT.matcher(name).find()) {
            problems.accept(
                    new Problem(field, "The name has a control character, or a space at one end. Remove that."));
        }
    }

    private static void once(String field, Stream<String> names, Consumer<Problem> problems) {
        Set<String> seen = new HashSet<>();
        names.filter(name -> !seen.add(name))
                .forEach(name ->
                        problems.accept(new Problem(field, "\"" + name + "\" is listed twice. Merge the entries.")));
    }
}
