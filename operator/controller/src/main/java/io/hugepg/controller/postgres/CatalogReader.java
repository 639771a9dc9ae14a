package io.hugepg.controller.postgres;

import io.hugepg.controller.pki.Endpoint;
import io.hugepg.core.observed.CatalogSurvey;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads what a change of image or libraries depends on, in each of a primary's databases. */
public final class CatalogReader {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int MOST_INDEXES = 10_000;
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

    private CatalogReader() {}

    public static CatalogSurvey survey(Endpoint primary, Map<String, String> collations) {
        List<String> indexes = new ArrayList<>();
        Set<String> extensions = new HashSet<>();
        Optional<String> failure = Optional.empty();
        try {
            for (String database : databases(primary)) {
                try (Connection session = Sessions.open(primary, database, PATIENCE)) {
                    column(session, "select extname::text from pg_extension limit 1000").stream()
                            .map(name -> Excerpt.line(name, 63))
                            .forEach(extensions::add);
                    if (!collations.isEmpty() && indexes.size() < MOST_INDEXES) {
                        column(session, INDEXES, Json.write(collations))
                                .forEach(index -> indexes.add(Excerpt.line(index + " in " + database, 200)));
                    }
                }
            }
        } catch (SQLException e) {
            failure = Optional.of(Excerpt.line(Objects.toString(e.getSQLState()), 5));
        }
        return new CatalogSurvey(Instant.now(), collations, indexes, extensions, failure);
    }

    private static List<String> databases(Endpoint primary) throws SQLException {
        try (Connection session = Sessions.open(primary, Sessions.MAINTENANCE, PATIENCE)) {
            return column(
                    session, "select datname from pg_database where datallowconn and datconnlimit <> -2 order by 1");
        }
    }

    private static List<String> column(Connection session, String sql, String... arguments) throws SQLException {
        List<String> values = new ArrayList<>();
        try (PreparedStatement query = session.prepareStatement(sql)) {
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
