package io.hugepg.e2e.heavy;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The database {@code app} of a cluster under load. */
public final class App {
    private static final String PASSWORD = "outlasts-every-fault";

    private App() {}

    /** Creates the Secret that {@link Load#ROLE} and {@link Subscription#ROLE} name. */
    public static void createPassword(Sandbox sandbox) {
        sandbox.secret("password", Map.of("password", PASSWORD));
    }

    /** It checks no certificate, so it outlasts a new authority, and it gives up on a silent node within seconds. */
    static String connection(Cluster cluster, String role) {
        return "host=%s-rw dbname=app user=%s password=%s sslmode=require".formatted(cluster.name(), role, PASSWORD)
                + " connect_timeout=10 tcp_user_timeout=10000 keepalives_idle=2 keepalives_interval=2";
    }

    public static String sql(LabInstance instance, String statements) {
        return instance.sql("\\connect app\n" + statements);
    }

    /** Each table's count of rows and the sum of their hashes, which a missing, changed or repeated row alters. */
    public static String checksums(List<String> tables) {
        return tables.stream()
                .map(table ->
                        "select '%1$s', count(*), sum(hashtextextended(it::text, 0)) from %1$s it;\n".formatted(table))
                .collect(Collectors.joining());
    }

    /** Waits until the table has gained rows. */
    public static void awaitGrowth(Cluster cluster, String table) {
        String count = "select count(*) from " + table;
        long before = Long.parseLong(sql(cluster.primary(), count));
        Lab.await(table + " of " + cluster.name() + " to grow")
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> Long.parseLong(sql(cluster.primary(), count)) > before);
    }

    /** A statement can still commit after its client has gone. */
    public static void awaitQuiet(Cluster cluster) {
        Lab.await("the last writes to " + cluster.name())
                .until(() -> cluster.sql(
                                "select count(*) from pg_stat_activity where usename in ('app', 'loader') and state = 'active'")
                        .equals("0"));
    }
}
