package io.hugepg.controller.patroni;

import static java.util.Map.entry;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hugepg.controller.pki.Certificates;
import io.hugepg.core.backup.RestoreSource;
import io.hugepg.core.ledger.ImportOrder;
import io.hugepg.core.ledger.Ledger;
import io.hugepg.core.ledger.PatroniConfig;
import io.hugepg.core.ledger.StandbyOrder;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.plan.operation.UpgradeOperation;
import io.hugepg.core.spec.Warming;
import io.hugepg.kube.Json;
import io.hugepg.kube.Labels;
import io.hugepg.kube.Names;
import io.hugepg.kube.PodPaths;
import io.hugepg.kube.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that every instance mounts: Patroni's local configuration, and our scripts. */
public final class PatroniFiles {
    public static final String CONFIG = "patroni.yaml";
    public static final String ENTRY_POINT = "instance.sh";
    private static final String CALLBACK = "claim-role.py";

    private static final List<String> SCRIPTS = List.of(
            ENTRY_POINT,
            CALLBACK,
            "archiving.py",
            "life_signs.py",
            "backup.py",
            "backup_copy.py",
            "blockset.py",
            "checkpoint.py",
            "clone.py",
            "errands.py",
            "following.py",
            "guard.sh",
            "holes.py",
            "hotset.py",
            "initdb.sh",
            "initsql.py",
            "keeper.py",
            "kubeapi.py",
            "leadership.py",
            "lineage.py",
            "loading.py",
            "metrics.py",
            "old_stanzas.py",
            "pgbackrest-push.py",
            "pgbackrest-push.sh",
            "pool.py",
            "postgres.sh",
            "progress.py",
            "queries.py",
            "recovery.py",
            "repository.py",
            "restore.py",
            "rewind.sh",
            "slots.py",
            "space.py",
            "unordered.py",
            "view.py",
            "wal-get.sh",
            "wal-move.sh",
            "warm.py",
            "warming.py",
            "wire.py");
    /** By the kind of operation. The operator keeps every cluster's files in memory, so these are there only while needed. */
    private static final Map<String, List<String>> OCCASIONAL = Map.of(
            ImportOrder.KIND,
            List.of(
                    "import_checks.py",
                    "import_cutover.py",
                    "import_deletion.py",
                    "import_errors.py",
                    "import_follow.py",
                    "import_roles.py",
                    "import_schema.py",
                    "import_tables.py",
                    "importer.py",
                    "login.py",
                    "servers.py"),
            StandbyOrder.KIND,
            List.of(
                    "login.py",
                    "standby.py",
                    "standby-get.sh",
                    "standby_copy.py",
                    "standby_handover.py",
                    "standby_lag.py",
                    "standby_own.py",
                    "standby_heirs.py",
                    "standby_promotion.py",
                    "standby_relay.py",
                    "standby_source.py"),
            UpgradeOperation.KIND,
            List.of("old-version.sh", "pg_upgrade.py", "rehearsal.py", "upgrade.py", "upgraded.py"));

    private static final String CA = PodPaths.TLS + "/" + Certificates.CA_CERTIFICATE;
    private static final String CLIENT_CERTIFICATE = PodPaths.TLS + "/" + Certificates.REPLICATION_CERTIFICATE;
    private static final String CLIENT_KEY = PodPaths.TLS + "/" + Certificates.REPLICATION_KEY;

    private PatroniFiles() {}

    public static ConfigMap render(Names names, Ledger ledger, Map<String, String> queries) {
        Map<String, Object> config = new TreeMap<>(Map.of(
                "scope", names.cluster(),
                "kubernetes", kubernetes(names),
                "restapi", restApi(),
                // Members reach each other by pod address. "insecure" skips the host name, not the CA.
                "ctl", Map.of("insecure", true, "cacert", CA, "certfile", CLIENT_CERTIFICATE, "keyfile", CLIENT_KEY),
                "postgresql", postgresql(Objects.requireNonNull(ledger.config())),
                "watchdog", Map.of("mode", "off")));
        if (ledger.identity().mayInitialize() && ledger.restoring().stream().allMatch(RestoreSource::found)) {
            // Without this section Patroni never runs initdb.
            config.put("bootstrap", Map.of("initdb", initdb()));
        }
        return new ConfigMapBuilder()
                .withMetadata(names.owned(names.patroniFiles()).build())
                .addToData(CONFIG, Json.write(config))
                .addToData(queries)
                .addToData(warming(ledger.warming()))
                .addToData(Stream.concat(
                                SCRIPTS.stream(),
                                ledger.operations().states().stream()
                                        .flatMap(state -> OCCASIONAL.getOrDefault(state.kind(), List.of()).stream()))
                        .collect(Collectors.toMap(script -> script, Scripts::text)))
                // A single instance has no rival for the lock, so the guard need not fence it.
                .addToData(
                        ledger.members().size() + ledger.changes().leaving().size() == 1
                                ? Map.of("alone", "yes")
                                : Map.of())
                .build();
    }

    /** The command that runs one of the scripts in a pod. */
    public static String python(String script) {
        return "python3 -B -S " + PodPaths.PATRONI + "/" + script;
    }

    private static Map<String, String> warming(Warming warming) {
        if (!warming.continuous()) {
            return Map.of("warming-off", "yes");
        }
        Bytes rate = warming.readRate();
        return rate == null ? Map.of() : Map.of("warming-rate", Long.toString(rate.value()));
    }

    private static Map<String, Object> kubernetes(Names names) {
        return Map.of(
                "namespace",
                names.namespace(),
                "labels",
                Map.of(Labels.MANAGED_BY, Labels.HUGEPG),
                "scope_label",
                Labels.CLUSTER,
                "role_label",
                Labels.ROLE);
    }

    /** Anyone may ask for health; a change needs a certificate from the cluster's CA. */
    private static Map<String, Object> restApi() {
        return Map.of(
                "listen", "*:" + Names.PATRONI_PORT,
                "certfile", PodPaths.TLS + "/" + Certificates.SERVER_CERTIFICATE,
                "keyfile", PodPaths.TLS + "/" + Certificates.SERVER_KEY,
                "cafile", CA,
                "verify_client", "optional");
    }

    private static List<String> ident(PatroniConfig config) {
        List<String> lines = new ArrayList<>(List.of("hugepg " + Certificates.OPERATOR + " postgres"));
        if (!config.ident().isEmpty()) {
            lines.add("# " + config.identMark());
            lines.addAll(config.ident());
        }
        return lines;
    }

    private static Map<String, Object> postgresql(PatroniConfig config) {
        Map<String, String> replication = Map.of(
                "username",
                Certificates.REPLICATION_ROLE,
                "sslmode",
                "verify-ca",
                "sslrootcert",
                PodPaths.TLS + "/" + Certificates.TRUST,
                "sslcert",
                CLIENT_CERTIFICATE,
                "sslkey",
                CLIENT_KEY);
        Map<String, String> superuser = Map.of("username", "postgres");
        return Map.ofEntries(
                entry("listen", "*:" + Names.POSTGRES_PORT),
                entry("data_dir", PodPaths.DATA),
                entry("custom_conf", PodPaths.SETTINGS + "/" + PodPaths.SETTINGS_FILE),
                entry("pgpass", "/tmp/pgpass"),
                entry("use_unix_socket", true),
                entry("use_unix_socket_repl", true),
                entry("use_pg_rewind", true),
                entry("callbacks", Map.of("on_role_change", python(CALLBACK))),
                entry("parameters", Map.of("unix_socket_directories", PodPaths.SOCKETS)),
                entry("pg_ident", ident(config)),
                entry(
                        "authentication",
                        Map.of("superuser", superuser, "replication", replication, "rewind", replication)));
    }

    /**
     * Huge pages are off, because initdb would try them and die of a bus error in a pod that has none. Its buffers are
     * small, because they count toward the memory limit.
     */
    private static List<Object> initdb() {
        return List.of(
                "data-checksums",
                Map.of("encoding", "UTF8"),
                Map.of("locale", "C.UTF-8"),
                Map.of("set", "huge_pages=off"),
                Map.of("set", "shared_buffers=16MB"));
    }
}
