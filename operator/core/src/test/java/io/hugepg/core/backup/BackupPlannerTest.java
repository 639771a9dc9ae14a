package io.hugepg.core.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupPlannerTest {
    /** A Thursday, after that day's incremental backup. */
    private static final Instant START = Instant.parse("2026-01-01T03:00:00Z");

    private static final WalArchive ARCHIVE = new WalArchive(
            new BackupPolicy(
                    new Repository(null, "claim", "/", null, null, null),
                    BackupPolicy.WEEKLY,
                    BackupPolicy.DAILY,
                    BackupPolicy.Retention.USUAL,
                    2,
                    false,
                    null),
            "stanza");
    private static final PgBackRestError AWAY = PgBackRestError.of("ERROR: [049]: unable to connect to 'store:443'");

    private final List<Backup> backups = new ArrayList<>(List.of(backup("20260101-030000F", "first")));
    private final List<BackupRequest> requests = new ArrayList<>();
    private Instant now = START.plusSeconds(600);
    private Optional<ArchiverStatus.Attempt> attempt = Optional.empty();
    private Optional<PgBackRestError> refusal = Optional.empty();
    private Optional<Instant> waitingSince = Optional.empty();
    private boolean current = true;
    private Optional<Instant> restorable = Optional.empty();

    @Test
    void atRestThereIsNothingToDo() {
        BackupPlan plan = plan();

        assertThat(plan.tasks()).isEmpty();
        assertThat(plan.busy()).isFalse();
        assertThat(plan.health().truth()).isEqualTo(StatusCondition.Truth.True);
    }

    @Test
    void theFirstBackupIsFullAndDueAtOnce() {
        backups.clear();

        assertThat(plan().tasks()).containsExactly(new BackupPlan.Ask("db-full-20260101-0310", true));
        assertThat(plan().health().reason()).isEqualTo(Reason.NoBackupYet);
    }

    @ParameterizedTest
    @CsvSource({
        "2026-01-02T02:00:10Z, db-incremental-20260102-0200, Healthy",
        "2026-01-02T02:31:00Z, db-incremental-20260102-0231, BackupOverdue",
        "2026-01-20T09:00:00Z, db-full-20260120-0900, BackupOverdue"
    })
    void aMissedTimeIsMadeUpForOnce(Instant time, String name, Reason reason) {
        now = time;

        assertThat(plan().tasks()).containsExactly(new BackupPlan.Ask(name, name.contains("full")));
        assertThat(plan().health().reason()).isEqualTo(reason);
    }

    @Test
    void requestsRunOneAtATimeAndOneThatWasCutShortRunsAgain() {
        ask("a");
        ask("b");
        attempt = Optional.of(new ArchiverStatus.Attempt("a", now, false, Optional.empty()));
        assertThat(plan().tasks()).isEmpty();
        assertThat(phases()).containsExactly(BackupRequest.Phase.Running, BackupRequest.Phase.Pending);

        now = now.plusSeconds(120);
        assertThat(plan().tasks()).containsExactly(new BackupPlan.Take(requests.get(0), 4));

        backups.add(backup("20260101-031500F", "a"));
        assertThat(plan().tasks())
                .singleElement()
                .isInstanceOfSatisfying(
                        BackupPlan.Take.class,
                        take -> assertThat(take.request().name()).isEqualTo("b"));
        assertThat(phases()).containsExactly(BackupRequest.Phase.Completed, BackupRequest.Phase.Running);
    }

    @Test
    void aFailedScheduledBackupShowsAndIsRetriedAfterAPause() {
        backups.clear();
        ask("a");
        attempt = Optional.of(new ArchiverStatus.Attempt("a", now, true, Optional.of(AWAY)));

        assertThat(plan().health().reason()).isEqualTo(Reason.BackupFailed);
        assertThat(plan().tasks()).isEmpty();
        now = now.plusSeconds(301);
        assertThat(plan().tasks()).hasExactlyElementsOfTypes(BackupPlan.Ask.class);
    }

    @Test
    void archivingFailsOnlyWhileAFileWaits() {
        refusal = Optional.of(AWAY);
        assertThat(plan().health().reason()).isEqualTo(Reason.Healthy);
        waitingSince = Optional.of(START);
        assertThat(plan().health().reason()).isEqualTo(Reason.RepositoryUnreachable);
        refusal = Optional.empty();
        assertThat(plan().health().reason()).isEqualTo(Reason.ArchivingBehind);
    }

    @Test
    void theWindowBeginsAfterTheLastHoleAndEndsAtACommitThatIsArchived() {
        backups.set(0, new Backup("F", true, START, START.plusSeconds(60), 1, "", false, false, false));
        assertThat(plan().window().orElseThrow().from()).isEmpty();

        backups.add(
                new Backup("F_I", false, START.plusSeconds(100), START.plusSeconds(160), 1, "", false, false, true));
        restorable = Optional.of(START.plusSeconds(160));
        BackupPlan.Window window = plan().window().orElseThrow();
        assertThat(window.from()).contains(START.plusSeconds(161));
        assertThat(window.to()).isEmpty();
        assertThat(window.toOr(restorable)).isEmpty();

        restorable = Optional.of(START.plusSeconds(161));
        assertThat(plan().window().orElseThrow().to()).isEqualTo(restorable);
        assertThat(window.toOr(restorable)).isEqualTo(restorable);
    }

    /** S is a scheduled full backup, D one on demand, and i an incremental one; the last is about to be taken. */
    @ParameterizedTest
    @CsvSource({"SSSSS, 4", "SiSiSSD, 5", "SSSSDDDD, 8", "DSSDSSi, 5", "SDSSSS, 4", "SDDDDD, 6", "SD, 4"})
    void backupsOnDemandNeverPushOutScheduledOnes(String history, int kept) {
        List<Backup> held = history.substring(0, history.length() - 1)
                .chars()
                .mapToObj(kind -> new Backup("", kind != 'i', START, START, 1, "", false, kind == 'D', true))
                .toList();
        BackupRequest next = new BackupRequest(
                "n",
                "n",
                !history.endsWith("i"),
                !history.endsWith("D"),
                now,
                BackupRequest.State.pending(Reason.Queued, ""));

        assertThat(RetentionCount.keep(ARCHIVE.policy(), held, List.of(), next)).isEqualTo(kept);
    }

    @Test
    void aGapInTheArchiveShowsAndCallsForABackup() {
        backups.set(
                0, new Backup("20260101-030000F", true, START, START.plusSeconds(60), 1, "first", false, false, false));

        assertThat(plan().health().reason()).isEqualTo(Reason.ArchiveGap);
        assertThat(plan().tasks()).containsExactly(new BackupPlan.Ask("db-incremental-20260101-0310", false));
    }

    @Test
    void aPrimaryThatNeverGetsItsRepositoryIsUnhealthyOnceWalPilesUp() {
        current = false;
        assertThat(plan().health().truth()).isEqualTo(StatusCondition.Truth.Unknown);
        waitingSince = Optional.of(START);
        assertThat(plan().health().truth()).isEqualTo(StatusCondition.Truth.False);
    }

    private static Backup backup(String label, String request) {
        return new Backup(label, true, START, START.plusSeconds(60), 1, request, false, false, true);
    }

    private void ask(String name) {
        requests.add(new BackupRequest(name, name, true, true, now, BackupRequest.State.pending(Reason.Queued, "")));
    }

    private List<BackupRequest.Phase> phases() {
        return requests.stream().map(request -> request.state().phase()).toList();
    }

    private BackupPlan plan() {
        ArchiverStatus archiver = new ArchiverStatus(
                current,
                restorable,
                waitingSince,
                refusal,
                Optional.of(new ArchiverStatus.Survey(now, backups, Optional.empty(), List.of())),
                attempt);
        BackupPlan plan = BackupPlanner.plan("db", Optional.of(ARCHIVE), Optional.of(archiver), requests, now);
        plan.changed().forEach(next -> requests.replaceAll(old -> old.name().equals(next.name()) ? next : old));
        return plan;
    }
}
