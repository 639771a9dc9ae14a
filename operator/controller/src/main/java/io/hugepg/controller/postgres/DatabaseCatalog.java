package io.hugepg.controller.postgres;

import io.hugepg.core.access.Database;
import io.hugepg.core.access.DatabaseLocale;
import io.hugepg.core.access.Grants;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the server has of the declared databases that exist. Those that await their scripts are given by OID. */
record DatabaseCatalog(List<String> differences, Map<String, Database> awaitingInitSql) {
    private static final String DATABASE = """
            select pg_encoding_to_char(encoding), coalesce(datlocale, datcollate),
                   case datlocprovider when 'i' then 'icu' when 'b' then 'builtin' else 'libc' end,
                   encoding = pg_char_to_encoding(?::name), datconnlimit in (%d, %d), oid
            from pg_database where datname = ?
            """.formatted(Database.AWAITS_INIT_SQL, Database.BEGAN_INIT_SQL);

    static DatabaseCatalog read(Connection session, List<Database> declared) throws SQLException {
        List<String> differences = new ArrayList<>();
        Map<String, Database> awaiting = new LinkedHashMap<>();
        try (PreparedStatement query = session.prepareStatement(DATABASE)) {
            for (Database database : declared) {
                if (database.locale().equals(DatabaseLocale.USUAL)
                        && database.initSql().isEmpty()) {
                    continue;
                }
                query.setString(1, Objects.toString(database.locale().encoding(), ""));
                query.setString(2, database.name());
                try (ResultSet row = query.executeQuery()) {
                    if (row.next()) {
                        Grants.difference(
                                        database,
                                        new DatabaseLocale(row.getString(1), row.getString(2), row.getString(3)),
                                        row.getBoolean(4))
                                .ifPresent(differences::add);
                        if (row.getBoolean(5) && !database.initSql().isEmpty()) {
                            awaiting.put(row.getString(6), database);
                        }
                    }
                }
            }
        }
        return new DatabaseCatalog(differences, awaiting);
    }

    boolean asDeclared() {
        return differences.isEmpty() && awaitingInitSql.isEmpty();
    }
}
