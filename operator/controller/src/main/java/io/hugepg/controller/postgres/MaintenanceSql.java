package io.hugepg.controller.postgres;

import io.hugepg.controller.patroni.PatroniFiles;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** Small chores on any instance. */
public final class MaintenanceSql {
    private static final String DROP_SLOT = """
            select case when active_pid is null or pg_terminate_backend(active_pid, 3000)
                        then pg_drop_replication_slot(slot_name) end
            from pg_replication_slots where slot_name = ? and slot_type = 'physical' and (not active or invalidation_reason is not null)
            """;

    private MaintenanceSql() {}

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
