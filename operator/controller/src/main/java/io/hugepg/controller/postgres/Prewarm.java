package io.hugepg.controller.postgres;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.plan.operation.PrewarmResult;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** Has a replica load the blocks that are in the primary's buffers, at full speed. {@code warm.py} does the work. */
public final class Prewarm {
    /** The script stops loading at its limit, and then counts what it has. */
    private static final int PATIENCE_IN_LIMITS = 2;

    private Prewarm() {}

    public static PrewarmResult run(Endpoint replica, Duration limit) throws SQLException {
        try (Connection session = Sessions.open(replica, Sessions.MAINTENANCE, limit.multipliedBy(PATIENCE_IN_LIMITS));
                Statement statement = session.createStatement()) {
            MaintenanceSql.runScript(session, "warm.py --now " + limit.toSeconds());
            try (ResultSet result = statement.executeQuery("""
                    select word[1], word[2], word[3] = 'True'
                    from string_to_array(pg_read_file('/tmp/keeper/warmed'), ' ') as word""")) {
                result.next();
                return new PrewarmResult(
                        Columns.asLong(result.getString(1)),
                        Columns.asLong(result.getString(2)),
                        "t".equals(result.getString(3)));
            }
        }
    }
}
