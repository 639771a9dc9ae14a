package io.hugepg.core.pooler;

import io.hugepg.core.text.Digest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a pooler pod is given, and reloads when it changes. A running pod keeps its scripts when the operator is upgraded,
 * so a field may be added here, and none removed.
 *
 * @param mark a digest of the rest, by which a pod says what it has loaded
 * @param kept with {@code percent}, as in {@link PoolerBudget}
 * @param hba with {@code names}, as in {@link PoolerHba}
 */
public record PoolerConfig(
        String cluster,
        String mark,
        int pods,
        int kept,
        int percent,
        Map<String, String> parameters,
        String hba,
        Map<String, String> names) {
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("max_client_conn", "4000"),
            Map.entry("listen_backlog", "4096"),
            // Any database's name takes memory from the moment that a client gives it, even with a wrong password.
            Map.entry("autodb_idle_timeout", "180"),
            Map.entry("max_prepared_statements", "200"),
            // A pool that has a connection never refuses a client for a login that failed earlier.
            Map.entry("min_pool_size", "1"),
            Map.entry("server_login_retry", "0.25"),
            Map.entry("server_connect_timeout", "10"),
            // Idle connections count toward the pod's share, which another pool may need.
            Map.entry("server_idle_timeout", "120"),
            // A new client waits for a primary as long as one that has signed in.
            Map.entry("client_login_timeout", "120"),
            // There is no tcp_user_timeout, as that also ends a connection whose reader is only slow.
            Map.entry("tcp_keepidle", "15"),
            Map.entry("tcp_keepintvl", "5"),
            Map.entry("tcp_keepcnt", "3"),
            Map.entry("log_connections", "0"),
            Map.entry("log_disconnections", "0"),
            Map.entry("log_stats", "0"));

    /** The JDBC driver sends it with every connection. */
    private static final String HARMLESS = "extra_float_digits";

    /** {@code hba} is the whole file, and {@code postgres} has the parameters that are in force there. */
    public static PoolerConfig of(
            String cluster, PoolerSpec spec, int instances, List<String> hba, Map<String, String> postgres) {
        Map<String, String> parameters = new TreeMap<>(DEFAULTS);
        parameters.putAll(spec.parameters());
        parameters.merge(
                "ignore_startup_parameters", HARMLESS, (own, usual) -> own.isEmpty() ? usual : own + "," + usual);
        parameters.put("pool_mode", spec.mode().name().toLowerCase(Locale.ROOT));
        parameters.put(
                "client_tls_protocols",
                "tlsv1.3".equalsIgnoreCase(postgres.get("ssl_min_protocol_version")) ? "tlsv1.3" : "secure");
        PoolerHba rules = PoolerHba.of(hba);
        int kept = new PoolerBudget(instances, spec.instances()).kept();
        return new PoolerConfig(
                cluster,
                Digest.of(List.of(spec.instances(), kept, parameters, rules.text())
                        .toString()),
                spec.instances(),
                kept,
                PoolerBudget.PERCENT,
                parameters,
                rules.text(),
                rules.names());
    }
}
