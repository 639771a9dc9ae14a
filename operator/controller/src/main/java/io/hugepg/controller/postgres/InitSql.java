package io.hugepg.controller.postgres;

import io.hugepg.controller.kubernetes.Unusable;
import io.hugepg.controller.kubernetes.UserFiles;
import io.hugepg.controller.patroni.PatroniFiles;
import io.hugepg.core.access.Access;
import io.hugepg.core.access.Database;
import io.hugepg.core.access.KeyReference;
import io.hugepg.core.text.Digest;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Hands a new database's scripts to {@code initsql.py} on the primary, as they may run for longer than any session. */
final class InitSql {
    private InitSql() {}

    record Script(String name, boolean secret, String text) {}

    record Order(String database, List<Script> scripts, int pending, int begun) {}

    /**
     * Starts the scripts unless they are running, and returns why they failed if they did. They are tried again when they
     * or any declared role or database change, and when the database is made anew.
     */
    static Optional<String> advance(
            Connection maintenance, Database database, String oid, Access access, UserFiles files) throws SQLException {
        String subject = "initSql of database \"" + database.name() + "\"";
        List<Script> scripts = new ArrayList<>();
        try {
            for (KeyReference file : database.initSql()) {
                scripts.add(new Script(file.inWords(), file.secret(), files.text(file)));
            }
        } catch (Unusable e) {
            return Optional.of(subject + ": " + e.getMessage());
        }
        String order =
                Json.write(new Order(database.name(), scripts, Database.AWAITS_INIT_SQL, Database.BEGAN_INIT_SQL));
        String attempt = Digest.of(order + Json.write(access) + oid);
        try (Statement statement = maintenance.createStatement()) {
            try (ResultSet note = statement.executeQuery("select pg_read_file('/tmp/initsql/" + attempt + "', true)")) {
                note.next();
                String failure = note.getString(1);
                if (failure != null) {
                    return Optional.of(failure)
                            .filter(text -> !text.isEmpty())
                            .map(text -> subject + " failed " + Excerpt.message(text));
                }
            }
            statement.execute(
                    "copy (select '" + Base64.getEncoder().encodeToString(order.getBytes(StandardCharsets.UTF_8))
                            + "') to program '" + PatroniFiles.python("initsql.py " + attempt) + "'");
        }
        return Optional.empty();
    }
}
