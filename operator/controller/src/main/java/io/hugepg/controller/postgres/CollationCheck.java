package io.hugepg.controller.postgres;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the indexes that were built under other versions of libc or ICU than a new image has. */
public final class CollationCheck {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int MOST_NAMED = 20;
    /** ICU adds a locale's own version to that of the library. */
    private static final String INDEXES = """
            select indexrelid::regclass::text from pg_index where exists (
                select from unnest(indcollation::oid[]) as used join pg_collation c on c.oid = used,
                    pg_database d,
                    lateral (select case collprovider when 'd' then datcollversion else collversion end as built,
                        ?::json ->> (case collprovider when 'd' then datlocprovider else collprovider end)::text as next) as versions
                where datname = current_database() and not starts_with(built || '.', next || '.'))
            order by 1 limit 10000
            """;

    private CollationCheck() {}

    /** Empty if no index is affected. A failure is a warning too, and holds up nothing. */
    public static Optional<String> warning(Endpoint primary, Map<String, String> versions) {
        List<String> indexes = new ArrayList<>();
        Instant deadline = Instant.now().plus(PATIENCE);
        try {
            for (String database : column(
                    primary,
                    Sessions.MAINTENANCE,
                    "select datname from pg_database where datallowconn and datconnlimit <> -2 order by 1")) {
                if (Instant.now().isAfter(deadline)) {
                    throw new SQLTimeoutException("The databases took too long", "57014");
                }
                column(primary, database, INDEXES, Json.write(versions))
                        .forEach(index -> indexes.add(Excerpt.line(index + " in " + database, 200)));
            }
        } catch (SQLException e) {
            return Optional.of("The new image may sort text differently, and the check failed with SQLSTATE "
                    + e.getSQLState() + ". After the rollout, look for \"collation version mismatch\" in the log.");
        }
        String more = indexes.size() > MOST_NAMED ? ", and " + (indexes.size() - MOST_NAMED) + " more" : "";
        return indexes.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The new image has another collation version, so these indexes may give wrong answers on it: "
                                + indexes.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")) + more
                                + ". Once it runs, REINDEX them, and then REFRESH COLLATION VERSION.");
    }

    private static List<String> column(Endpoint primary, String database, String sql, String... arguments)
            throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection session = Sessions.open(primary, database, PATIENCE);
                PreparedStatement query = session.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                query.setString(i + 1, arguments[i]);
            }
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) {
                    values.add(row.getString(1));
                }
            }
        }
        return values;
    }
}
