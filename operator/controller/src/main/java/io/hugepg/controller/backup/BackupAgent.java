package io.hugepg.controller.backup;

import com.fasterxml.jackson.databind.JsonNode;
import io.hugepg.controller.postgres.Columns;
import io.hugepg.controller.postgres.MaintenanceSql;
import io.hugepg.core.backup.ArchiverStatus;
import io.hugepg.core.backup.Backup;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.BackupRequest;
import io.hugepg.core.backup.OldStanza;
import io.hugepg.core.backup.PgBackRestError;
import io.hugepg.core.settings.Settings;
import io.hugepg.core.text.Digest;
import io.hugepg.core.text.Excerpt;
import io.hugepg.kube.Json;
import io.hugepg.kube.PodPaths;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;

/**
 * Talks to {@code backup.py} on the primary through SQL, so the operator needs no exec permission, and no session has
 * to last as long as a backup.
 */
final class BackupAgent {
    private static final String FACTS = """
      select now(), current_setting('archive_command') = ? and pg_read_file(?, true) = ?,
             (select to_timestamp(max(substring(pg_read_file('/tmp/backup/' || mark, true), '^[0-9]{10}$')::int8))
                    from unnest(array['restorable', 'sealed']) as mark),
             (select min(modification) from pg_ls_archive_statusdir() where name like '%.ready'),
             pg_read_file('/tmp/backup/refusal', true),
             pg_read_file(attempt, true), (pg_stat_file(attempt, true)).modification,
             pg_read_file(survey, true), (pg_stat_file(survey, true)).modification
      from (values ('/tmp/backup/' || ?, '/tmp/backup/' || ?)) as notes (attempt, survey)
      """;

    private final Connection session;
    private final String revision;
    private final String attemptNote;
    private final String surveyNote;

    /**
     * The script's result files are named after the server's term, so results from before a restart or a failover are
     * ignored.
     */
    BackupAgent(Connection session, String term, String revision) {
        this.session = session;
        this.revision = revision;
        this.attemptNote = "attempt-" + Digest.of(term);
        this.surveyNote = "survey-" + Digest.of(term + revision);
    }

    /** The archiver's status, and the current time on the primary's clock. */
    record Account(ArchiverStatus archiver, Instant now) {}

    Account ask(boolean equipped) throws SQLException {
        try (PreparedStatement query = session.prepareStatement(FACTS)) {
            query.setString(1, Settings.ARCHIVE_COMMAND);
            query.setString(2, PodPaths.BACKUP + "/" + RepositoryFiles.REVISION);
            query.setString(3, revision);
            query.setString(4, attemptNote);
            query.setString(5, surveyNote);
            try (ResultSet facts = query.executeQuery()) {
                facts.next();
                Optional<Instant> attempted = time(facts, 7);
                Optional<Instant> surveyed = time(facts, 9);
                return new Account(
                        new ArchiverStatus(
                                equipped && facts.getBoolean(2),
                                time(facts, 3),
                                time(facts, 4),
                                Optional.ofNullable(facts.getString(5))
                                        .filter(text -> !text.isEmpty())
                                        .map(PgBackRestError::of),
                                Json.read(facts.getString(8), JsonNode.class)
                                        .filter(note -> note.has("held") || note.has("error"))
                                        .flatMap(note -> surveyed.map(time -> survey(note, time))),
                                Json.read(facts.getString(6), JsonNode.class)
                                        .flatMap(note -> attempted.map(time -> attempt(note, time)))),
                        time(facts, 1).orElseThrow());
            }
        }
    }

    void startSurvey() throws SQLException {
        start(surveyNote);
    }

    void startExpiry(OldStanza stanza) throws SQLException {
        start(surveyNote + " " + stanza.name() + " " + stanza.lastWrite().getEpochSecond());
    }

    void startBackup(BackupPlan.Take take, String clusterUid) throws SQLException {
        BackupRequest request = take.request();
        start(String.join(
                " ",
                surveyNote,
                attemptNote,
                request.full() ? "full" : "incr",
                UUID.fromString(request.uid()).toString(),
                request.scheduled() ? "schedule" : "demand",
                Integer.toString(take.keep()),
                UUID.fromString(clusterUid).toString()));
    }

    private void start(String arguments) throws SQLException {
        MaintenanceSql.runScript(session, "backup.py " + arguments);
    }

    private static ArchiverStatus.Survey survey(JsonNode note, Instant time) {
        return new ArchiverStatus.Survey(
                time,
                note.path("held").valueStream().map(BackupAgent::backup).toList(),
                trouble(note),
                note.path("old")
                        .valueStream()
                        .limit(20)
                        .map(BackupAgent::oldStanza)
                        .toList());
    }

    private static Backup backup(JsonNode backup) {
        return new Backup(
                backup.path("label").asText(),
                backup.path("full").asBoolean(),
                second(backup.path("start")),
                second(backup.path("stop")),
                backup.path("bytes").asLong(),
                backup.path("request").asText(),
                backup.path("damaged").asBoolean(),
                backup.path("onDemand").asBoolean(),
                backup.path("whole").asBoolean());
    }

    private static OldStanza oldStanza(JsonNode stanza) {
        return new OldStanza(
                Excerpt.line(stanza.path("name").asText(), 128),
                stanza.path("bytes").asLong(),
                second(stanza.path("lastWrite")),
                stanza.path("endedBefore").asBoolean(),
                stanza.path("sameDatabase").asBoolean(),
                stanza.path("writer").asText());
    }

    private static Instant second(JsonNode number) {
        return Instant.ofEpochSecond(Math.max(0, Math.min(number.asLong(), 1L << 35)));
    }

    private static ArchiverStatus.Attempt attempt(JsonNode note, Instant time) {
        return new ArchiverStatus.Attempt(
                note.path("request").asText(), time, note.path("ended").asBoolean(), trouble(note));
    }

    private static Optional<PgBackRestError> trouble(JsonNode note) {
        return Optional.ofNullable(note.path("error").textValue()).map(PgBackRestError::of);
    }

    private static Optional<Instant> time(ResultSet row, int column) throws SQLException {
        return Columns.asTime(row.getString(column)).map(time -> time.truncatedTo(ChronoUnit.SECONDS));
    }
}
