package io.hugepg.core.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The parameters that belong to the operator or to Patroni, and what to use instead. */
final class Reserved {
    /** What the operator sets on every instance. */
    static final Map<String, String> FIXED = Map.of(
            "ssl",
            "on",
            "ssl_cert_file",
            "/etc/hugepg/tls/postgres.crt",
            "ssl_key_file",
            "/etc/hugepg/tls/postgres.key",
            "ssl_ca_file",
            "/etc/hugepg/tls/ca.crt",
            "password_encryption",
            "scram-sha-256",
            "allow_alter_system",
            "off",
            // On every instance from the start: backups then need no restart, and a replica keeps what is not archived
            // yet.
            "archive_mode",
            "always");

    /** What Patroni sets, or Postgres defaults to. */
    private static final Map<String, String> IN_FORCE = Map.of(
            "hot_standby", "on",
            "wal_log_hints", "on",
            "listen_addresses", "*",
            "port", "5432",
            "shared_memory_type", "mmap",
            "logging_collector", "off",
            "log_destination", "stderr");

    private record Rule(Pattern names, String message) {
        Rule(String names, String message) {
            this(Pattern.compile(names), message);
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule("huge_pages", "The operator sets this to match each pod. Use spec.hugePages.policy instead."),
            new Rule("huge_page_size", "The operator sets this to match each pod. Use spec.hugePages.size instead."),
            new Rule("shared_memory_type", "Huge pages work only with mmap, which is the default. Remove it."),
            new Rule(
                    "include|include_dir|include_if_exists",
                    "Other files cannot be included, as their settings would not be sized. List the parameters here."),
            new Rule(
                    "data_directory|config_file|ident_file|external_pid_file|unix_socket_.*",
                    "The operator lays out the pod's files and sockets. Remove it; the volume is spec.storage."),
            new Rule("hba_file", "The operator writes that file. Put your lines in spec.postgres.hba instead."),
            new Rule(
                    "listen_addresses|port|bonjour.*",
                    "Every instance listens on port 5432 of its pod. Remove it, and connect through the -rw or -ro"
                            + " Service."),
            new Rule("cluster_name", "Patroni sets this from metadata.name. Remove it."),
            new Rule(
                    "ssl|ssl_.*_file|ssl_crl_dir|ssl_passphrase_command.*",
                    "TLS is always on, and its certificate is spec.tls. Remove it; to admit clients without TLS, add"
                            + " a hostnossl line to spec.postgres.hba."),
            new Rule(
                    "password_encryption",
                    "Passwords are always stored as scram-sha-256. Remove it, and update any client that needs md5."),
            new Rule(
                    "allow_alter_system",
                    "ALTER SYSTEM could make Postgres outgrow its huge pages, so it stays off. Set parameters here"
                            + " instead."),
            new Rule(
                    "archive_(?!timeout$).*", "WAL archiving belongs to the operator. Remove it, and use spec.backup."),
            new Rule(
                    "primary_.*|restore_command|recovery_(target.*|end_command|min_apply_delay)"
                            + "|pause_at_recovery_target|standby_mode|(promote_)?trigger_file",
                    "Patroni writes the recovery settings, and would drop this. Remove it; for replicas, use"
                            + " spec.instances."),
            new Rule(
                    "synchronous_standby_names",
                    "Patroni chooses the synchronous replicas. Use spec.durability instead."),
            new Rule("hot_standby", "Patroni must be able to query replicas, so this stays on. Remove it."),
            new Rule("wal_log_hints", "A former primary needs this to rejoin, so it stays on. Remove it."),
            new Rule("wal_keep_segments", "PostgreSQL 13 replaced this. Use wal_keep_size instead."),
            new Rule(
                    "logging_collector|log_(destination|directory|filename|file_mode|rotation_.*"
                            + "|truncate_on_rotation)|syslog_.*|event_source",
                    "Postgres logs to the container's output. Remove it, and read the log with kubectl logs."),
            new Rule(
                    "role|session_authorization|transaction_(isolation|read_only|deferrable)",
                    "This belongs to one session or transaction. Use SET, or a default_transaction_* parameter."),
            new Rule("hugepg\\..*", "The prefix hugepg is the operator's. Choose another."));

    private Reserved() {}

    /** Why the user cannot set the parameter, if so. */
    static Optional<String> why(String name) {
        return RULES.stream()
                .filter(rule -> rule.names().matcher(name).matches())
                .map(Rule::message)
                .findFirst();
    }

    /** Whether the user merely repeats what holds anyway, as a configuration brought from elsewhere often does. */
    static boolean holdsAnyway(String name, String value) {
        try {
            String normal = Catalog.kindOf(name).normalize(value);
            return normal.equals(FIXED.get(name)) || normal.equals(IN_FORCE.get(name));
        } catch (BadInput e) {
            return false;
        }
    }
}
