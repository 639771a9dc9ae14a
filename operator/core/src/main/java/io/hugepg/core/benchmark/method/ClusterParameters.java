package io.hugepg.core.benchmark.method;

import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.PodShape;
import io.hugepg.core.settings.Libraries;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The parameters of a cluster that a benchmark's server can take. It stands alone: it archives nothing, and runs no job. */
public final class ClusterParameters {

    /** Those that need the cluster's files, peers or pages, that would end or slow the runs, or that would log data. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("ssl.*|archive_.*|log_.*|logging_collector|synchronous_.*|.*_timeout|.*reserved_connections"
                    + "|min_wal_size|summarize_wal|default_transaction_read_only|huge_page.*|min_dynamic_shared_memory|shared_buffers|wal_keep_size"
                    + "|(hugepg|pgaudit|pg_prewarm|cron|auto_explain)\\..*");

    /** Any other library might start a worker that reaches beyond the pod. */
    private static final Set<String> QUIET = Set.of(
            "pg_stat_statements",
            "pg_stat_kcache",
            "pg_qualstats",
            "pg_hint_plan",
            "pg_stat_monitor",
            "pgaudit",
            "timescaledb",
            "vector",
            "vchord",
            "plpgsql");

    private ClusterParameters() {}

    /** A cluster's parameters are those of its primary's pod, and those that Patroni holds. */
    public static Map<String, String> of(PodShape shape, PatroniConfig config) {
        Map<String, String> parameters = new TreeMap<>(config.reloadable());
        parameters.putAll(config.clusterWide().parameters());
        parameters.putAll(shape.settings());
        return alone(parameters);
    }

    static Map<String, String> alone(Map<String, String> clusters) {
        Map<String, String> parameters = new TreeMap<>(clusters);
        parameters.keySet().removeIf(name -> LEFT_OUT.matcher(name).matches() && !name.equals("checkpoint_timeout"));
        Libraries.PARAMETERS.forEach(list -> parameters.computeIfPresent(
                list,
                (name, libraries) -> Libraries.split(libraries).stream()
                        .filter(library -> QUIET.contains(library.replaceAll(".*/|\\.so$", "")))
                        .collect(Collectors.joining(","))));
        parameters.put("archive_mode", "off");
        parameters.put("max_logical_replication_workers", "0");
        parameters.put("timescaledb.max_background_workers", "0");
        return parameters;
    }
}
