package io.hugepg.core.pooler;

import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How many server connections each pooler pod may open. A pod does the same sum with what its primary runs with, so it
 * follows a change of {@code max_connections} at the very moment of the switchover.
 */
public record PoolerBudget(int instances, int pods) {
    /** The rest is for direct clients, such as migrations. */
    public static final int PERCENT = 90;

    /** Patroni's two, the exporter's and the operator's. Each instance's keeper has one more. */
    private static final int OWN_SESSIONS = 4;

    /** One to follow the primary, and one to look up passwords. */
    private static final int SESSIONS_OF_A_POD = 2;

    private static final List<String> SIZES = List.of(
            "default_pool_size", "min_pool_size", "reserve_pool_size", "max_db_connections", "max_user_connections");

    /** The connections that are kept for the cluster's own sessions. */
    public int kept() {
        return OWN_SESSIONS + instances;
    }

    /** One pod's share, which is below 1 if there is no room. */
    public int share(Settings settings) {
        int open = settings.clusterWide().capacity().connections()
                - number(settings.parameters(), "superuser_reserved_connections", 3)
                - number(settings.parameters(), "reserved_connections", 0);
        return (open - kept()) * PERCENT / 100 / pods - SESSIONS_OF_A_POD;
    }

    /** Refuses a pool that Postgres has no room for. */
    public void check(Map<String, String> parameters, Settings settings, Consumer<Problem> problems) {
        int share = share(settings);
        String cause =
                "With max_connections = " + settings.clusterWide().capacity().connections() + " and " + pods
                        + (pods == 1 ? " pooler pod" : " pooler pods") + ", a pod may open " + Math.max(0, share)
                        + " server connections.";
        if (share < 1) {
            problems.accept(new Problem("spec.pooler.instances", cause + " Raise max_connections, or run fewer pods."));
            return;
        }
        List<String> tooLarge = SIZES.stream()
                .filter(name -> number(parameters, name, 0) > share)
                .toList();
        tooLarge.forEach(name -> problems.accept(
                new Problem(PoolerParameters.field(name), cause + " Lower or remove it, or raise max_connections.")));
        int reserve = number(parameters, "reserve_pool_size", 0);
        if (tooLarge.isEmpty() && reserve > 0 && number(parameters, "default_pool_size", share) + reserve > share) {
            problems.accept(new Problem(
                    PoolerParameters.field("reserve_pool_size"),
                    cause + " A reserve comes on top of a pool, so set default_pool_size to " + (share - reserve)
                            + " or less, or remove the reserve."));
        }
    }

    /** Postgres itself judges a value that is no number. */
    private static int number(Map<String, String> parameters, String name, int usual) {
        String value = parameters.getOrDefault(name, "");
        return value.matches("\\d{1,9}") ? Integer.parseInt(value) : usual;
    }
}
