package io.hugepg.core.spec;

import io.hugepg.core.access.Access;
import io.hugepg.core.access.Database;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The extensions that work only if their library is preloaded. */
public final class Extensions {
    private static final String CRON = "pg_cron";
    /** Each has a library of its own name. Some hook into others, so they load in this order. */
    private static final List<String> PRELOADED = List.of(
            "timescaledb",
            "pg_stat_statements",
            "pg_stat_kcache",
            "pg_qualstats",
            "pg_wait_sampling",
            "pg_squeeze",
            "pglogical",
            "pgaudit",
            CRON);

    private Extensions() {}

    /** Those that are declared, each with the first database that has it. */
    public static Map<String, String> preloaded(Access access) {
        Map<String, String> found = new TreeMap<>();
        PRELOADED.forEach(name -> databasesWith(name, access).forEach(database -> found.putIfAbsent(name, database)));
        return found;
    }

    public static void check(Access access, Consumer<Problem> problems) {
        List<String> scheduling = databasesWith(CRON, access);
        if (scheduling.size() > 1) {
            problems.accept(new Problem(
                    "spec.databases",
                    "pg_cron can be in only one database, and is listed for " + String.join(" and ", scheduling)
                            + ". Keep one, and reach the others with cron.schedule_in_database."));
        }
    }

    static Settings load(Settings settings, Map<String, String> extensions) {
        String scheduling = extensions.get(CRON);
        // Jobs run as background workers, because a job that connected would need a password.
        return settings.preloading(
                PRELOADED.stream().filter(extensions::containsKey).toList(),
                scheduling == null
                        ? Map.of()
                        : Map.of("cron.database_name", scheduling, "cron.use_background_workers", "on"));
    }

    private static List<String> databasesWith(String extension, Access access) {
        return access.databases().stream()
                .filter(database -> database.extensions().contains(extension))
                .map(Database::name)
                .toList();
    }
}
