package io.hugepg.e2e.scale;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Stands in for one cluster's Postgres servers. It knows only the statements that the operator sends to a new one. */
final class SimulatedDatabase {
    private static final Pattern CREATE_ROLE = Pattern.compile("create role \"app\" login password '(.*)'");
    private static final Pattern SET_FOR_ROLE =
            Pattern.compile("alter role (\\w+) in database postgres set (\\w+) = '(.*)'");
    private static final String POSITION = "50331648";

    /** About what a backend's map comes to, once the operator's query has cut it down. */
    private static final String MAP = "KernelPageSize:        4 kB\n".repeat(200) + """
            7f2c40000000-7f2e4f600000 rw-s 00000000 00:10 41235                      /anon_hugepage (deleted)
            KernelPageSize:     2048 kB
            """;

    private final SSLContext tls;
    private final JsonNode parameters;
    private final List<String> members = new CopyOnWriteArrayList<>();
    private volatile @Nullable String verifier;
    private volatile boolean created;
    private final List<String> ownSettings = new CopyOnWriteArrayList<>();

    private SimulatedDatabase(SSLContext tls, JsonNode parameters) {
        this.tls = tls;
        this.parameters = parameters;
    }

    /** With the certificates and the settings that the operator has given the cluster. */
    static SimulatedDatabase of(KubernetesClient client, String namespace, String cluster) {
        Secret secret = client.secrets()
                .inNamespace(namespace)
                .withName(cluster + "-tls")
                .require();
        ConfigMap config = client.configMaps()
                .inNamespace(namespace)
                .withName(cluster + "-config")
                .require();
        return new SimulatedDatabase(
                Servers.tls(secret.getData()),
                Texts.parse(config.getMetadata().getAnnotations().get("config")).at("/postgresql/parameters"));
    }

    SSLContext tls() {
        return tls;
    }

    /** Returns whether the member leads, as the first one does. */
    boolean join(String member) {
        members.add(member);
        return members.size() == 1;
    }

    String leader() {
        return members.get(0);
    }

    List<String> replicas() {
        return members.stream().skip(1).toList();
    }

    Wire.Answer answer(String sql, boolean primary) {
        Matcher role = CREATE_ROLE.matcher(sql);
        Matcher setting = SET_FOR_ROLE.matcher(sql);
        if (sql.contains("/proc/self/smaps")) {
            return new Wire.Answer(
                    List.of(
                            "replica",
                            "paused",
                            "received",
                            "major",
                            "mark",
                            "settings",
                            "smaps",
                            "free",
                            "timeline",
                            "keeper"),
                    List.of(List.of(
                            primary ? "f" : "t",
                            "f",
                            POSITION,
                            "17",
                            parameters.get("hugepg.config").asText(),
                            settings(),
                            MAP,
                            "90000000000",
                            "1",
                            "t")));
        } else if (sql.contains("pg_control_checkpoint")
                || sql.contains("pg_replication_slots")
                || sql.contains("pg_stat_progress_basebackup")) {
            return rows(List.of());
        } else if (sql.contains("pg_stat_replication")) {
            return rows(replicas().stream()
                    .map(replica -> List.of(replica, "t", POSITION))
                    .toList());
        } else if (sql.contains("pg_current_wal_flush_lsn")) {
            return rows(List.of(List.of("2026-01-01 00:00:00+0000000001", POSITION, "16777216")));
        } else if (sql.contains("pg_db_role_setting")) {
            return rows(Stream.concat(
                            Stream.of(List.of("hugepg_replication", "true")),
                            ownSettings.stream().map(line -> List.of(line, "")))
                    .toList());
        } else if (setting.matches()) {
            ownSettings.add(setting.group(1) + " " + setting.group(2) + "=" + setting.group(3));
        } else if (sql.contains("pg_authid")) {
            return rows(Stream.ofNullable(verifier)
                    .map(known -> List.of("app", "t", "f", "f", "f", "f", "f", "-1", known, "[]", "[]"))
                    .toList());
        } else if (sql.contains("from pg_database")) {
            return rows(created ? List.of(List.of("app", "app")) : List.of());
        } else if (role.matches()) {
            verifier = role.group(1);
        } else if (sql.startsWith("create database \"app\"")) {
            created = true;
        } else if (!sql.startsWith("SET ")) {
            throw new IllegalArgumentException("The stand-in for Postgres does not know this statement: " + sql);
        }
        return new Wire.Answer(List.of(), List.of());
    }

    private String settings() {
        Map<String, JsonNode> settings = new TreeMap<>();
        parameters.properties().forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
        settings.keySet().removeIf(name -> !name.matches("max_.*|wal_level|track_commit_timestamp"));
        return Texts.json(settings);
    }

    private static Wire.Answer rows(List<List<String>> rows) {
        return new Wire.Answer(
                Collections.nCopies(rows.isEmpty() ? 1 : rows.get(0).size(), "column"), rows);
    }
}
