package io.hugepg.core.drill;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.backup.Backup;
import io.hugepg.core.backup.BackupPlan;
import io.hugepg.core.backup.BackupPolicy;
import io.hugepg.core.backup.DrillPolicy;
import io.hugepg.core.backup.OldStanza;
import io.hugepg.core.backup.Repository;
import io.hugepg.core.backup.Schedule;
import io.hugepg.core.backup.WalArchive;
import io.hugepg.core.observed.RestoreReport;
import io.hugepg.core.spec.RunMode;
import io.hugepg.core.status.Reason;
import io.hugepg.core.status.StatusCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DrillPlannerTest {
    /** A Thursday. */
    private static final Instant START = Instant.parse("2026-01-01T03:00:00Z");

    private String schedule = "0 5 * * 0";
    private BackupPolicy.Retention retention = new BackupPolicy.Retention(1, false);
    private boolean startEmpty;
    private boolean backingUp;
    private String stanza = "db-2";
    private String request = "";
    private RunMode mode = RunMode.RUNNING;
    private DrillHistory history = DrillHistory.NONE;
    private Optional<DrillJob> job = Optional.empty();
    private Instant now = START;

    @Test
    void theFirstDrillIsDueAtOnceAndLaterOnesByTheSchedule() {
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.START_IN_TURN);
        end("");
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.NOTHING);

        now = Instant.parse("2026-01-04T05:00:00Z");
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.START_IN_TURN);
        assertThat(standing()).isEqualTo("True DrillPassed");

        backingUp = true;
        assertThat(plan().action())
                .as("while a backup may expire the one to restore")
                .isEqualTo(DrillPlan.Action.NOTHING);

        now = now.plus(Duration.ofHours(25));
        assertThat(standing()).isEqualTo("False DrillOverdue");
    }

    @Test
    void aJobGoesOnlyOnceTheStatusHasItsResult() {
        job = Optional.of(new DrillJob(stanza, "", now, new DrillJob.Ended(result(""))));

        assertThat(plan().action()).isEqualTo(DrillPlan.Action.NOTHING);
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.REMOVE);
    }

    @Test
    void aRequestIsAnsweredOnceAndNeedsNoTurn() {
        schedule = Schedule.NEVER;
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.NOTHING);
        request = "now";
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.START);
        end("The query gave false.");

        now = now.plus(Duration.ofDays(30));
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.NOTHING);
        assertThat(standing()).isEqualTo("False DrillFailed");
    }

    @Test
    void noRoomKeepsTheLastResultGivesItsClaimBackAndIsTriedAgain() {
        end("");
        job = Optional.of(new DrillJob(stanza, "", now, new DrillJob.Waiting("No node.")));
        now = now.plusSeconds(60);
        assertThat(standing()).isEqualTo("True NoRoom");

        now = now.plus(DrillPlanner.WAITS_FOR_ROOM);
        assertThat(plan().history().postponed()).isPresent();
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.REMOVE);
        job = Optional.empty();
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.NOTHING);

        now = now.plus(Duration.ofHours(6));
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.START_IN_TURN);
    }

    @Test
    void aFullVolumeIsNoFailure() {
        assertThat(DrillReport.of(
                        new RestoreReport(
                                "pgbackrest",
                                "unable to write: [28] No space left on device",
                                List.of(),
                                List.of(),
                                ""),
                        now,
                        stanza))
                .isInstanceOf(DrillJob.CutShort.class);
    }

    @Test
    void aNewStanzaIsUnprovenAndASuspendedClusterIsLeftAlone() {
        end("");
        stanza = "db-3";
        mode = RunMode.SUSPENDED;

        assertThat(standing()).isEqualTo("Unknown NoDrillYet");
        assertThat(plan().action()).isEqualTo(DrillPlan.Action.NOTHING);
    }

    @Test
    void anOldStanzaExpiresOnlyIfItIsThisDatabasesPastAndIsNoLongerNeeded() {
        OldStanza past = new OldStanza("db-1", 1, START, true, true, "");
        assertThat(expired(past)).as("before a drill").isFalse();
        end("It failed.");
        assertThat(expired(past)).as("after a drill that failed").isFalse();
        end("");
        assertThat(expired(past)).isTrue();
        assertThat(expired(new OldStanza("db-1", 1, START, true, false, "uid")))
                .as("from before an upgrade")
                .isTrue();
        assertThat(expired(new OldStanza("db-1", 1, START, true, false, "other")))
                .as("another database")
                .isFalse();
        assertThat(expired(new OldStanza("db-1", 1, START, false, true, "")))
                .as("a copy that lives on")
                .isFalse();
        startEmpty = true;
        assertThat(expired(past)).as("under StartEmpty").isFalse();
        startEmpty = false;
        retention = new BackupPolicy.Retention(2, false);
        assertThat(expired(past)).as("with too few full backups").isFalse();
        retention = new BackupPolicy.Retention(2, true);
        assertThat(expired(past)).as("within the days").isFalse();
        now = now.plus(Duration.ofDays(3));
        assertThat(expired(past)).isTrue();
    }

    private boolean expired(OldStanza old) {
        BackupPlan backups = new BackupPlan(
                List.of(),
                List.of(),
                new StatusCondition(StatusCondition.BACKUP_HEALTHY, StatusCondition.Truth.True, Reason.Healthy, ""),
                Optional.of(new BackupPlan.Window(
                        List.of(new Backup("F", true, START, START, 1, "", false, false, true)),
                        Optional.empty(),
                        Optional.empty(),
                        List.of(old))),
                false);
        return StanzaExpiry.due("uid", archive(), backups, history, now).isPresent();
    }

    private void end(String failure) {
        job = Optional.of(new DrillJob(stanza, request, now, new DrillJob.Ended(result(failure))));
        plan();
        job = Optional.empty();
    }

    private DrillResult result(String failure) {
        return new DrillResult(now, stanza, Optional.of(new DrillResult.Restored("F", now, 1)), failure);
    }

    private String standing() {
        return plan().condition()
                .map(proven -> proven.truth() + " " + proven.reason())
                .orElseThrow();
    }

    private WalArchive archive() {
        return new WalArchive(
                new BackupPolicy(
                        new Repository(null, "claim", "/", null, null, null),
                        BackupPolicy.WEEKLY,
                        BackupPolicy.DAILY,
                        retention,
                        2,
                        startEmpty,
                        new DrillPolicy(schedule, "", "app", 1)),
                stanza);
    }

    private DrillPlan plan() {
        DrillPlan plan = DrillPlanner.plan(
                new DrillPlanner.Facts(Optional.of(archive()), true, mode, request, history, job, backingUp, now));
        history = plan.history();
        return plan;
    }
}
