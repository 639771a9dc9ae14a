package io.hugepg.controller.postgres;

import io.hugepg.controller.kubernetes.UserFiles;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.access.Access;
import io.hugepg.core.access.Database;
import io.hugepg.core.access.Grants;
import io.hugepg.core.access.OwnRoles;
import io.hugepg.core.access.PoolerRole;
import io.hugepg.core.access.Role;
import io.hugepg.core.ledger.AcceptedSpec;
import io.hugepg.core.text.Excerpt;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Compares a primary's roles, databases and extensions with the declared ones, and brings it to those. */
public final class Granting {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration BRIEFLY = Duration.ofSeconds(3);
    private static final String QUERY_CANCELED = "57014";
    /** A lost connection, a shutdown, a lock, a lack of resources or a demotion: none is the spec's fault. */
    private static final Pattern PASSING = Pattern.compile("(08|25|40|53|57)...|55P03|55006");

    private static final String ROLES = """
      select rolname, rolcanlogin, rolsuper, rolcreatedb, rolcreaterole, rolreplication, rolbypassrls, rolconnlimit,
             coalesce(rolpassword, ''),
             to_json(array(select pg_get_userbyid(roleid)::text from pg_auth_members m where member = r.oid order by m.oid)),
             to_json(array(select pg_get_userbyid(grantor)::text from pg_auth_members m where member = r.oid order by m.oid))
      from pg_authid r where rolname = any (?)
      """;

    private static final String OWN_ROLES = """
            select rolname::text, (rolsuper and rolcanlogin and rolreplication)::text from pg_roles
            where rolname in ('%1$s', '%2$s')
            union all
            select rolname || ' ' || setting, '' collate "C"
            from pg_db_role_setting join pg_roles r on r.oid = setrole join pg_database d on d.oid = setdatabase, unnest(setconfig) as setting
            where rolname in ('postgres', '%1$s') and datname = 'postgres'
            """.formatted(OwnRoles.REPLICATION, PoolerRole.NAME);

    private static final String OUTDATED = """
            select name::text, default_version from pg_extension join pg_available_extensions on name = extname
            where extversion <> default_version and exists (
                select from pg_extension_update_paths(name) where source = extversion and target = default_version and path is not null)
            """;
    private static final String WRONG_OBJECT_TYPE = "42809";

    private final Access access;
    private final Map<String, String> passwords;

    private final Optional<String> poolerPassword;
    private final boolean monitored;
    private final boolean updateExtensions;
    private final UserFiles files;

    /** Extensions should be updated only once every instance has the image that brings the new version. */
    public Granting(
            AcceptedSpec accepted,
            Map<String, String> passwords,
            Optional<String> poolerPassword,
            boolean updateExtensions,
            UserFiles files) {
        this.poolerPassword = poolerPassword;
        this.access = accepted.access();
        this.monitored = !accepted.platform().queries().isEmpty();
        this.updateExtensions = updateExtensions;
        this.files = files;
        this.passwords = passwords;
    }

    /** Does all that it can, and returns what Postgres refused. */
    public List<String> apply(Endpoint primary) throws SQLException {
        List<String> refusals = new ArrayList<>();
        Instant deadline = Instant.now().plus(PATIENCE);
        try (Connection session = Sessions.open(primary, Sessions.MAINTENANCE, PATIENCE)) {
            run(session, forServer(session), refusals);
        }
        for (Database database : extended()) {
            if (Instant.now().isAfter(deadline)) {
                // The thread is shared with other clusters. The next pass carries on.
                throw new SQLTimeoutException("The databases took too long", QUERY_CANCELED);
            }
            try (Connection session = Sessions.open(primary, database.name(), PATIENCE)) {
                run(session, forDatabase(session, database), refusals);
            } catch (PSQLException e) {
                refusals.add(refusal("database " + database.name(), e));
            }
        }
        try (Connection session = Sessions.open(primary, Sessions.MAINTENANCE, PATIENCE)) {
            DatabaseCatalog catalog = DatabaseCatalog.read(session, access.databases());
            for (Map.Entry<String, Database> due :
                    Grants.dueScripts(catalog.awaitingInitSql(), refusals).entrySet()) {
                InitSql.advance(session, due.getValue(), due.getKey(), access, files)
                        .ifPresent(refusals::add);
            }
            refusals.addAll(catalog.differences());
        }
        return refusals;
    }

    boolean inPlace(Connection maintenance, Endpoint primary) throws SQLException {
        if (!forServer(maintenance).isEmpty()
                || !DatabaseCatalog.read(maintenance, access.databases()).asDeclared()) {
            return false;
        }
        for (Database database : extended()) {
            try (Connection session = Sessions.open(primary, database.name(), BRIEFLY)) {
                if (!forDatabase(session, database).isEmpty()) {
                    return false;
                }
            } catch (SQLException reportedWhenApplied) {
                return false;
            }
        }
        return true;
    }

    private List<Database> extended() {
        return access.databases().stream()
                .filter(database -> !database.extensions().isEmpty())
                .toList();
    }

    private List<Grants.Grant> forServer(Connection session) throws SQLException {
        Map<String, Grants.Existing> roles = new HashMap<>();
        Map<String, String> stored = new HashMap<>();
        try (PreparedStatement query = session.prepareStatement(ROLES)) {
            query.setArray(
                    1,
                    session.createArrayOf(
                            "text", access.roles().stream().map(Role::name).toArray()));
            try (ResultSet role = query.executeQuery()) {
                while (role.next()) {
                    roles.put(role.getString(1), existing(role));
                    stored.put(role.getString(1), role.getString(9));
                }
            }
        }
        Map<String, String> verifiers = new HashMap<>();
        for (Map.Entry<String, String> login : passwords.entrySet()) {
            if (!Scram.verifies(stored.getOrDefault(login.getKey(), ""), login.getValue())) {
                verifiers.put(login.getKey(), Scram.verifier(login.getValue()));
            }
        }
        List<Grants.Grant> grants = new ArrayList<>(ownRoles(session));
        if (monitored
                && pairs(session, "select rolname::text, '' from pg_roles where rolname = '" + OwnRoles.MONITOR + "'")
                        .isEmpty()) {
            grants.add(OwnRoles.CREATE_MONITOR);
        }
        grants.addAll(Grants.forServer(
                access, roles, pairs(session, "select datname, pg_get_userbyid(datdba) from pg_database"), verifiers));
        return grants;
    }

    private List<Grants.Grant> ownRoles(Connection session) throws SQLException {
        Map<String, String> found = pairs(session, OWN_ROLES);
        List<Grants.Grant> grants = new ArrayList<>(OwnRoles.grants(
                Optional.ofNullable(found.get(OwnRoles.REPLICATION)).map(Boolean::valueOf), found.keySet()));
        if (poolerPassword.isPresent()) {
            grants.addAll(poolerRole(session, poolerPassword.get()));
        } else if (found.containsKey(PoolerRole.NAME)) {
            grants.add(PoolerRole.REMOVAL);
        }
        return grants;
    }

    private static List<Grants.Grant> poolerRole(Connection session, String password) throws SQLException {
        Map<String, String> state = pairs(session, PoolerRole.STATE);
        boolean known = Scram.verifies(String.join("", state.keySet()), password);
        return PoolerRole.grants(
                !state.isEmpty(),
                state.containsValue("true"),
                known ? Optional.empty() : Optional.of(Scram.verifier(password)));
    }

    private static Grants.Existing existing(ResultSet role) throws SQLException {
        List<String> groups = Columns.asTexts(role.getString(10));
        List<String> grantors = Columns.asTexts(role.getString(11));
        Map<String, List<String>> memberOf = new TreeMap<>();
        for (int i = 0; i < Math.min(groups.size(), grantors.size()); i++) {
            memberOf.computeIfAbsent(groups.get(i), any -> new ArrayList<>()).add(grantors.get(i));
        }
        return new Grants.Existing(
                role.getBoolean(2),
                new Role.Attributes(
                        role.getBoolean(3),
                        role.getBoolean(4),
                        role.getBoolean(5),
                        role.getBoolean(6),
                        role.getBoolean(7),
                        Columns.asInt(role.getString(8))),
                memberOf);
    }

    private List<Grants.Grant> forDatabase(Connection session, Database database) throws SQLException {
        return Grants.forDatabase(
                database,
                pairs(session, "select extname, extversion from pg_extension").keySet(),
                updateExtensions ? pairs(session, OUTDATED).keySet() : Set.of());
    }

    private static Map<String, String> pairs(Connection session, String query) throws SQLException {
        Map<String, String> pairs = new HashMap<>();
        try (Statement statement = session.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            while (row.next()) {
                pairs.put(row.getString(1), row.getString(2));
            }
        }
        return pairs;
    }

    private static void run(Connection session, List<Grants.Grant> grants, List<String> refusals) throws SQLException {
        for (Grants.Grant grant : grants) {
            try (Statement statement = session.createStatement()) {
                statement.setEscapeProcessing(false);
                statement.execute(grant.sql());
            } catch (PSQLException e) {
                // That is the state with which Postgres refuses an unknown locale.
                refusals.add((refusal(grant.subject(), e) + " "
                                + (WRONG_OBJECT_TYPE.equals(e.getSQLState()) ? grant.localeAdvice() : ""))
                        .strip());
            }
        }
    }

    private static String refusal(String subject, PSQLException failure) throws SQLException {
        ServerErrorMessage error = failure.getServerErrorMessage();
        if (error == null
                || PASSING.matcher(Objects.toString(failure.getSQLState())).matches()) {
            throw failure;
        }
        return "Postgres refused the " + subject + ": " + Excerpt.message(Objects.toString(error.getMessage())) + ".";
    }
}
