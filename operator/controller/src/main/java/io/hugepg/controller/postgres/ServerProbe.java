package io.hugepg.controller.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.controller.patroni.DynamicConfig;
import io.hugepg.controller.patroni.PatroniState;
import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Mapping;
import io.hugepg.core.observed.ReplicationSlot;
import io.hugepg.core.observed.ServerState;
import io.hugepg.core.settings.Capacity;
import io.hugepg.core.settings.ClusterWide;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Asks a running Postgres what it is. */
public final class ServerProbe {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /**
     * A backend inherits the postmaster's segment, so its own map shows the pages that the server is on. Of that map's
     * thousands of lines, only the page sizes and the heads of shared mappings are sent.
     */
    private static final String FACTS = """
            select pg_is_in_recovery() as replica,
                   case when pg_is_in_recovery() then pg_is_wal_replay_paused() end as paused,
                   coalesce(greatest(pg_last_wal_receive_lsn(), pg_last_wal_replay_lsn()) - '0/0', 0) as received,
                   (select coalesce(('x' || max(left(name, 8)))::bit(32)::int, 0) from pg_ls_waldir()
                    where pg_is_in_recovery() and name ~ '^[0-9A-F]{24}$') as timeline,
                   exists (select from pg_stat_activity where application_name = 'hugepg-keeper' and client_addr is null) as keeper,
                   current_setting('server_version_num')::int / 10000 as major,
                   concat(current_setting('%s', true),
                          substring(pg_read_file(current_setting('ident_file'), true), '(?n)^# ([+][0-9a-z]+)$')) as mark,
                   (select json_object_agg(name, setting) from pg_settings
                     where name like 'max\\_%%' or name in ('wal_level', 'track_commit_timestamp')) as settings,
                   array_to_string(array(
                     select line from string_to_table(pg_read_file('/proc/self/smaps'), chr(10)) as line
                     where line like 'KernelPageSize:%%' or line like '%% rw_s %%'), chr(10)) as smaps,
                   (select blocks[1]::bigint * blocks[2]::bigint
                    from regexp_match(pg_read_file('/tmp/volume-free', true), '^([0-9]{1,12}) ([0-9]{1,6})') blocks) as free
            """.formatted(DynamicConfig.MARK);

    /**
     * The last line of a timeline's history says where it began. A checkpoint's record is longer than the 96 bytes that
     * are read from there, so a server whose last checkpoint is on that timeline has them all.
     */
    private static final String TIMELINE = """
            select timeline_id, encode(sha256(wal), 'hex')
            from pg_control_checkpoint(),
                 pg_size_bytes(current_setting('wal_segment_size')) as size,
                 upper(lpad(to_hex(timeline_id), 8, '0')) as name,
                 substring(pg_read_file('pg_wal/' || name || '.history', true), '.*\\t([0-9A-F]+/[0-9A-F]+)\\t') as lsn,
                 int8(lsn::pg_lsn - '0/0') as start,
                 pg_read_binary_file('pg_wal/' || name
                   || upper(lpad(to_hex(start >> 32), 8, '0') || lpad(to_hex(start % 4294967296 / size), 8, '0')),
                   start % size, 96, true) as wal
            where wal is not null
            """;

    private static final String STANDBYS = """
            select application_name, sync_state <> 'async', coalesce(replay_lsn - '0/0', 0)
            from pg_stat_replication where state = 'streaming'
            """;

    /** A WAL file's name starts with the timeline. */
    private static final String POSITION = """
            select pg_postmaster_start_time()
                       || case when pg_is_in_recovery() then '' else left(pg_walfile_name(pg_current_wal_lsn()), 8) end,
                   case when pg_is_in_recovery() then pg_last_wal_replay_lsn() else pg_current_wal_flush_lsn() end - '0/0',
              (select min((pg_split_walfile_name(name)).segment_number) from pg_ls_waldir() where name ~ '^[0-9A-F]{24}$')
                * pg_size_bytes(current_setting('wal_segment_size'))
            """;

    private static final String SLOTS = """
            select slot_name, slot_type = 'logical', failover, active,
                   wal_status is not distinct from 'lost' or invalidation_reason is not null,
                   greatest(0, case when pg_is_in_recovery() then pg_last_wal_replay_lsn() else pg_current_wal_lsn() end - restart_lsn)::int8,
                   safe_wal_size
            from pg_replication_slots where not temporary and (slot_type = 'physical' or confirmed_flush_lsn is not null)
            """;

    /** {@code clone.py} names its sessions after its pod. */
    private static final String COPIES = """
            select substr(application_name, 9), coalesce(100 * backup_streamed / nullif(backup_total, 0), 0)
            from pg_stat_progress_basebackup join pg_stat_activity using (pid) where application_name like 'copy of %'
            """;

    /** A cancelled statement, a lock, and a lack of memory or connections. */
    private static final Pattern BUSY = Pattern.compile("57014|55P03|53...");

    private static final String NOT_NOW = "57P03";

    private ServerProbe() {}

    /** {@code leadsStandby} is whether Patroni says that it is the leader of a standby. */
    public static ServerState ask(Endpoint endpoint, Optional<Granting> granting, boolean leadsStandby) {
        try (Connection session = Sessions.open(endpoint, Sessions.MAINTENANCE, PATIENCE);
                Statement statement = session.createStatement();
                ResultSet facts = statement.executeQuery(FACTS)) {
            facts.next();
            Optional<Mapping> segment = Mapping.ofSegment(facts.getString("smaps"));
            if (segment.isEmpty()) {
                return new ServerState.Unreachable("its memory map shows no shared segment", ServerState.Symptom.OTHER);
            }
            JsonNode settings =
                    Json.read(facts.getString("settings"), JsonNode.class).orElseThrow();
            boolean follows = leadsStandby && facts.getBoolean("replica");
            return new ServerState.Running(
                    facts.getBoolean("replica") && !follows
                            ? new ServerState.Replica(
                                    facts.getBoolean("paused"),
                                    Columns.asLong(facts.getString("timeline")),
                                    Columns.asLong(facts.getString("received")))
                            : primary(
                                    session,
                                    follows
                                            || (granting.isPresent()
                                                    && granting.get().inPlace(session, endpoint)),
                                    follows),
                    segment.get().pageSize(),
                    segment.get().huge(),
                    Columns.asInt(facts.getString("major")),
                    new ClusterWide(
                            Capacity.from(name -> settings.path(name).asInt()),
                            settings.path("wal_level").asText(),
                            settings.path("track_commit_timestamp").asText().equals("on")),
                    facts.getString("mark"),
                    Columns.asOptionalLong(facts.getString("free")).map(Bytes::new),
                    timeline(session),
                    slots(session),
                    facts.getBoolean("keeper"));
        } catch (SQLException e) {
            return failure(e);
        }
    }

    private static ServerState failure(SQLException e) {
        String state = Objects.toString(e.getSQLState());
        if (state.equals(NOT_NOW)) {
            return new ServerState.Starting("Postgres is recovering or shutting down", ServerState.Stage.WORKING);
        }
        Throwable cause = e.getCause();
        if (cause instanceof ConnectException) {
            return ServerState.Unreachable.REFUSED;
        }
        if (cause instanceof SocketTimeoutException
                && !Objects.toString(cause.getMessage()).startsWith("Connect")) {
            return new ServerState.Unreachable("it took the connection, and then timed out", ServerState.Symptom.BUSY);
        }
        Throwable telling = cause instanceof ProtocolException || cause instanceof SSLException ? cause : e;
        return new ServerState.Unreachable(
                Excerpt.message(Objects.toString(telling.getMessage())
                        .lines()
                        .findFirst()
                        .orElse("")),
                BUSY.matcher(state).matches() ? ServerState.Symptom.BUSY : ServerState.Symptom.OTHER);
    }

    private static List<ReplicationSlot> slots(Connection session) throws SQLException {
        List<ReplicationSlot> slots = new ArrayList<>();
        try (Statement statement = session.createStatement();
                ResultSet slot = statement.executeQuery(SLOTS)) {
            while (slot.next()) {
                slots.add(new ReplicationSlot(
                        Excerpt.line(slot.getString(1), 63),
                        slot.getBoolean(2),
                        slot.getBoolean(3),
                        slot.getBoolean(4),
                        slot.getBoolean(5),
                        Columns.asLong(slot.getString(6)),
                        Columns.asOptionalLong(slot.getString(7))));
            }
        }
        return slots;
    }

    private static Map<String, Integer> copies(Connection session) throws SQLException {
        Map<String, Integer> copies = new HashMap<>();
        try (Statement statement = session.createStatement();
                ResultSet copy = statement.executeQuery(COPIES)) {
            while (copy.next()) {
                copies.put(PatroniState.instanceOf(copy.getString(1)), Columns.asInt(copy.getString(2)));
            }
        }
        return copies;
    }

    private static Optional<ServerState.Timeline> timeline(Connection session) throws SQLException {
        try (Statement statement = session.createStatement();
                ResultSet row = statement.executeQuery(TIMELINE)) {
            return row.next()
                    ? Optional.of(new ServerState.Timeline(Columns.asLong(row.getString(1)), row.getString(2)))
                    : Optional.empty();
        }
    }

    private static ServerState.Primary primary(Connection session, boolean accessInPlace, boolean follows)
            throws SQLException {
        Map<String, Long> replayed = new HashMap<>();
        Set<String> synchronous = new HashSet<>();
        try (Statement statement = session.createStatement();
                ResultSet standbys = statement.executeQuery(STANDBYS)) {
            while (standbys.next()) {
                String instance = PatroniState.instanceOf(standbys.getString(1));
                replayed.put(instance, Columns.asLong(standbys.getString(3)));
                if (standbys.getBoolean(2)) {
                    synchronous.add(instance);
                }
            }
        }

        try (Statement statement = session.createStatement();
                ResultSet position = statement.executeQuery(POSITION)) {
            position.next();
            return new ServerState.Primary(
                    replayed.keySet(),
                    synchronous,
                    accessInPlace,
                    new ServerState.Wal(
                            position.getString(1),
                            Columns.asLong(position.getString(3)),
                            Columns.asLong(position.getString(2)),
                            replayed),
                    copies(session),
                    follows);
        }
    }
}
