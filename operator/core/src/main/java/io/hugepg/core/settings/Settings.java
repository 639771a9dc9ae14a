package io.hugepg.core.settings;

import io.hugepg.core.memory.Bytes;
import io.hugepg.core.status.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A cluster's whole configuration, but for {@code huge_pages} and {@code huge_page_size}, which belong to each pod.
 *
 * @param parameters everything that is not in {@code clusterWide}, sorted by name
 * @param hba every line of {@code pg_hba.conf}
 * @param ident the user's lines of {@code pg_ident.conf}
 */
public record Settings(ClusterWide clusterWide, Map<String, String> parameters, List<String> hba, List<String> ident) {
    public static final String ARCHIVE_COMMAND = "bash /etc/hugepg/patroni/pgbackrest-push.sh %p";

    private static final String SHARED_BUFFERS = "shared_buffers";
    private static final Bytes POSTGRES_MAX_WAL = Bytes.gibi(1);

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("max_connections", "100"),
            Map.entry("max_locks_per_transaction", "64"),
            Map.entry("max_worker_processes", "8"),
            Map.entry("max_prepared_transactions", "0"),
            // Enough for the most instances, so that scaling out restarts nothing.
            Map.entry("max_wal_senders", "32"),
            Map.entry("max_replication_slots", "32"),
            Map.entry("wal_level", "replica"),
            Map.entry("track_commit_timestamp", "off"),
            // Commits wait this long when the only synchronous replica's node is lost.
            Map.entry("wal_sender_timeout", "10s"),
            Map.entry(Libraries.SHARED, Libraries.PREWARM),
            Map.entry("ssl_min_protocol_version", "tlsv1.2"),
            // What initdb writes, and Patroni's custom_conf drops.
            Map.entry("default_text_search_config", "pg_catalog.english"),
            Map.entry("timezone", "UTC"),
            Map.entry("log_timezone", "UTC"),
            Map.entry("datestyle", "ISO, MDY"),
            Map.entry("lc_messages", "C.UTF-8"),
            Map.entry("lc_monetary", "C.UTF-8"),
            Map.entry("lc_numeric", "C.UTF-8"),
            Map.entry("lc_time", "C.UTF-8"),
            // Opening every file of a large database would hold up crash recovery for minutes.
            Map.entry("recovery_init_sync_method", "syncfs"),
            Map.entry("dynamic_shared_memory_type", "posix"));

    public Settings {
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
        hba = List.copyOf(hba);
        ident = List.copyOf(ident);
    }

    /** Reads {@code spec.postgres}. The result means nothing if a problem was reported. */
    public static Settings read(
            Map<String, String> typed,
            List<String> hba,
            Optional<Bytes> memoryLimit,
            int instances,
            Consumer<Problem> problems) {
        Map<String, String> all = new TreeMap<>(DEFAULTS);
        all.put(
                SHARED_BUFFERS,
                ParameterUnits.size(memoryLimit.map(Settings::quarter).orElse(Bytes.mebi(128))));
        all.putAll(Parameters.read(typed, problems));
        all.putAll(Reserved.FIXED);

        Capacity capacity = Capacity.from(name -> Integer.parseInt(take(all, name)));
        requireOneEach("max_wal_senders", capacity.walSenders(), instances, problems);
        requireOneEach("max_replication_slots", capacity.replicationSlots(), instances, problems);
        ClusterWide clusterWide = new ClusterWide(
                capacity,
                take(all, "wal_level"),
                take(all, "track_commit_timestamp").equals("on"));
        return new Settings(clusterWide, all, Hba.read(hba, problems), List.of());
    }

    /** Neither the WAL between checkpoints nor the slot of a replica that stays away may fill the volume. */
    public Settings onVolumeOf(Bytes size) {
        Map<String, String> bounded = new TreeMap<>(parameters);
        volumeBounds(size).forEach(bound -> bounded.putIfAbsent(bound.name(), bound.value()));
        return new Settings(clusterWide, bounded, hba, ident);
    }

    /** Those bounds of {@link #onVolumeOf} that are in force. */
    public List<Derived> boundsOn(Bytes size) {
        return volumeBounds(size)
                .filter(bound -> bound.value().equals(parameters.get(bound.name())))
                .toList();
    }

    private static Stream<Derived> volumeBounds(Bytes size) {
        return Stream.of("max_slot_wal_keep_size", "max_wal_size")
                .limit(POSTGRES_MAX_WAL.exceeds(quarter(size)) ? 2 : 1)
                .map(name -> new Derived(
                        name,
                        ParameterUnits.size(quarter(size)),
                        "A quarter of the volume that holds the WAL, so that WAL cannot fill it."));
    }

    /** With the defaults that a running cluster gets only at its next rollout. */
    public Settings tuned(List<Derived> defaults) {
        Map<String, String> all = new TreeMap<>(parameters);
        defaults.forEach(derived -> all.put(derived.name(), derived.value()));
        all.put(Libraries.SHARED, Libraries.withImplied(parameters));
        return new Settings(clusterWide, all, hba, ident);
    }

    /** With an archive, WAL is handed to it at least once a minute. Without one, nothing waits for it. */
    public Settings archiving(boolean archived) {
        Map<String, String> all = new TreeMap<>(parameters);
        all.put("archive_command", archived ? ARCHIVE_COMMAND : "true");
        if (archived) {
            all.putIfAbsent("archive_timeout", "60s");
        }
        return new Settings(clusterWide, all, hba, ident);
    }

    /** The connections of a pooler whose node has died would otherwise keep their slots and their locks for two hours. */
    public Settings pooled(boolean hasPooler) {
        Map<String, String> all = new TreeMap<>(
                hasPooler
                        ? Map.of(
                                "tcp_keepalives_idle",
                                "15",
                                "tcp_keepalives_interval",
                                "5",
                                "tcp_keepalives_count",
                                "3")
                        : Map.of());
        all.putAll(parameters);
        return new Settings(clusterWide, all, hba, ident);
    }

    public Settings withIdent(List<String> lines) {
        return new Settings(clusterWide, parameters, hba, lines);
    }

    /** With these libraries after the user's own, and with defaults for their parameters. */
    public Settings preloading(List<String> libraries, Map<String, String> defaults) {
        Map<String, String> all = new TreeMap<>(defaults);
        all.putAll(parameters);
        all.put(Libraries.SHARED, Libraries.with(parameters, libraries));
        return new Settings(clusterWide, all, hba, ident);
    }

    /** The WAL that checkpoints and lagging readers may keep. A slot limit of -1 counts as none. */
    public Bytes walNeeded() {
        Bytes held = Collections.max(List.of(
                ParameterUnits.bytes(parameters.getOrDefault("max_slot_wal_keep_size", "")),
                ParameterUnits.bytes(parameters.getOrDefault("wal_keep_size", "128MB"))));
        return maxWal().orElse(POSTGRES_MAX_WAL).plus(held);
    }

    public Settings withCapacity(Capacity capacity) {
        return new Settings(
                new ClusterWide(capacity, clusterWide.walLevel(), clusterWide.trackCommitTimestamp()),
                parameters,
                hba,
                ident);
    }

    public Bytes sharedBuffers() {
        return ParameterUnits.bytes(Objects.requireNonNull(parameters.get(SHARED_BUFFERS)));
    }

    /** Empty if it is left to Postgres. */
    public Optional<Bytes> maxWal() {
        return Optional.ofNullable(parameters.get("max_wal_size")).map(ParameterUnits::bytes);
    }

    private static Bytes quarter(Bytes limit) {
        return Bytes.mebi(Math.max(1, limit.value() / Bytes.mebi(4).value()));
    }

    private static String take(Map<String, String> parameters, String name) {
        return Objects.requireNonNull(parameters.remove(name), name);
    }

    private static void requireOneEach(String name, int value, int instances, Consumer<Problem> problems) {
        if (value < instances) {
            problems.accept(new Problem(
                    Parameters.field(name),
                    value + " is too few for " + instances + " instances: each replica takes one, and one more while"
                            + " it is cloned. Raise it to at least " + instances + ", or remove it."));
        }
    }
}
