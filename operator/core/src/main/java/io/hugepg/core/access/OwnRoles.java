package io.hugepg.core.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Keeps users' settings from the sessions of Patroni and pg_rewind, which cannot be given options. A setting for one role
 * in one database overrides all others.
 */
public final class OwnRoles {
    public static final String REPLICATION = "hugepg_replication";

    /** Runs the monitoring queries. It has no password, and signs in only inside the pod. */
    public static final String MONITOR = "hugepg_monitor";

    public static final Grants.Grant CREATE_MONITOR = new Grants.Grant(
            "role " + MONITOR, "create role " + MONITOR + " login in role pg_monitor, pg_read_all_data");

    private static final List<String> FOR_BOTH = List.of(
            "role=none",
            "default_transaction_isolation=read committed",
            "idle_session_timeout=0",
            "idle_in_transaction_session_timeout=0",
            "transaction_timeout=0");

    /** People also sign in as postgres, so it keeps all that Patroni can live with. */
    private static final Map<String, List<String>> SETTINGS = new TreeMap<>(Map.of(
            "postgres",
            FOR_BOTH,
            REPLICATION,
            Stream.concat(
                            FOR_BOTH.stream(),
                            Stream.of(
                                    "default_transaction_read_only=off",
                                    "statement_timeout=0",
                                    "lock_timeout=0",
                                    "event_triggers=off",
                                    "log_statement=none",
                                    "log_min_duration_statement=-1"))
                    .toList()));

    private OwnRoles() {}

    /** Whether the parameter could stop Patroni from setting up a new database, before these settings exist. */
    public static boolean hindersBootstrap(String parameter) {
        return parameter.matches("default_transaction_.*|(idle_.*session|transaction)_timeout");
    }

    /**
     * The replication role is a superuser so that a rewind gets one of the reserved connections. Its certificate exists
     * only in the pods, where the superuser needs none.
     *
     * @param replication whether that role is a superuser that can sign in; empty if it does not exist
     * @param present the settings in the database postgres, as {@code ROLE name=value}
     */
    public static List<Grants.Grant> grants(Optional<Boolean> replication, Set<String> present) {
        List<Grants.Grant> grants = new ArrayList<>();
        if (!replication.orElse(false)) {
            grants.add(new Grants.Grant(
                    "role " + REPLICATION,
                    (replication.isPresent() ? "alter" : "create") + " role " + REPLICATION
                            + " superuser login replication"));
        }
        SETTINGS.forEach((role, settings) -> settings.stream()
                .filter(setting -> !present.contains(role + " " + setting))
                .forEach(setting -> grants.add(new Grants.Grant(
                        "settings of role " + role,
                        "alter role " + role + " in database postgres set " + setting.replace("=", " = '") + "'"))));
        return grants;
    }
}
