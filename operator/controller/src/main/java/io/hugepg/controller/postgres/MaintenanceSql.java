package io.hugepg.controller.postgres;

import io.hugepg.controller.patroni.PatroniFiles;
import io.hugepg.core.observed.PoolerView;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Small chores on any instance. */
public final class MaintenanceSql {
    private static final String DROP_SLOT = """
            select case when active_pid is null or pg_terminate_backend(active_pid, 3000)
                        then pg_drop_replication_slot(slot_name) end
            from pg_replication_slots where slot_name = ? and slot_type = 'physical' and (not active or invalidation_reason is not null)
            """;

    private static final String LONG_TRANSACTIONS = """
            select coalesce(usename, ''), datname, application_name from pg_stat_activity
            where backend_type = 'client backend' and host(client_addr) = any (?) and xact_start < now() - ? * interval '1 s'
            order by xact_start limit 10
            """;

    private static final Duration SHORT_CHECKPOINT = Duration.ofSeconds(1);
    private static final int MOST_CHECKPOINTS = 3;

    private MaintenanceSql() {}

    /** The transactions from these addresses that have been open for longer than that. */
    public static List<PoolerView.OpenTransaction> longTransactions(
            Connection session, List<String> addresses, Duration age) throws SQLException {
        List<PoolerView.OpenTransaction> open = new ArrayList<>();
        try (PreparedStatement query = session.prepareStatement(LONG_TRANSACTIONS)) {
            query.setArray(1, session.createArrayOf("text", addresses.toArray()));
            query.setLong(2, age.toSeconds());
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) {
                    open.add(new PoolerView.OpenTransaction(row.getString(1), row.getString(2), "", row.getString(3)));
                }
            }
        }
        return open;
    }

    /** Under heavy writes, a long checkpoint leaves as much again for the next. */
    public static void checkpointUntilShort(Connection session) throws SQLException {
        try (Statement statement = session.createStatement()) {
            for (int done = 0; done < MOST_CHECKPOINTS; done++) {
                Instant soon = Instant.now().plus(SHORT_CHECKPOINT);
                statement.execute("checkpoint");
                if (Instant.now().isBefore(soon)) {
                    return;
                }
            }
        }
    }

    public static void startKeeper(Connection session) throws SQLException {
        runScript(session, "keeper.py --detach");
    }

    /** Runs a script in the server's container, so the operator needs no right to exec. The arguments are not escaped. */
    public static void runScript(Connection session, String command) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.execute("copy (select where false) to program '" + PatroniFiles.python(command) + "'");
        }
    }

    public static void dropSlot(Connection session, String name) throws SQLException {
        try (PreparedStatement statement = session.prepareStatement(DROP_SLOT)) {
            statement.setString(1, name);
            statement.execute();
        }
    }
}
