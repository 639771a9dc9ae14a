package io.hugepg.core.observed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartupLogTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "FATAL:  requested timeline 2 does not contain minimum recovery point 0/9000000 on timeline 1",
                "FATAL:  requested timeline 3 is not a child of this server's history",
                "PANIC:  could not locate a valid checkpoint record",
                "INFO: data dir for the cluster is not empty, but system ID is invalid; consider doing reinitialize"
            })
    void dataThatNoRestartMendsIsDamagedUntilPatroniIsAtWorkOnIt(String line) {
        assertThat(StartupLog.failure(line).map(ServerState.Failing::fault)).contains(ServerState.Fault.DAMAGED);
        assertThat(StartupLog.failure(line + "\nINFO: running pg_rewind from db-1-0 in progress"))
                .isEmpty();
    }

    @Test
    void aBadControlFileOutranksTheErrorsThatFollowFromIt() {
        assertThat(StartupLog.failure("hugepg: pg_control is missing or corrupt\nCRITICAL: system ID mismatch"))
                .map(ServerState.Failing::fault)
                .contains(ServerState.Fault.DAMAGED);
    }

    @ParameterizedTest
    @CsvSource({
        "PANIC:  replication checkpoint has wrong magic 1, RECOVERY_FAILED",
        "FATAL:  recovery aborted because of insufficient parameter settings, OTHER",
        "FATAL:  could not open file x: Too many open files, OTHER",
        "PANIC:  could not write to file: No space left on device, VOLUME_FULL"
    })
    void aRecoveryThatFailsIsBlamedOnTheDataUnlessSomethingElseExplainsIt(String line, ServerState.Fault fault) {
        assertThat(StartupLog.failure(STARTING + line + "\nLOG:  startup process (PID 7) exited with exit code 1"))
                .map(ServerState.Failing::fault)
                .contains(fault);
    }

    @Test
    void aFailedRecoveryCountsNeitherAfterANewStartNorWithItsCauseCutOff() {
        String failed = "LOG:  startup process (PID 7) exited with exit code 1\n";

        assertThat(StartupLog.failure(STARTING + failed)).isPresent();
        assertThat(StartupLog.failure(STARTING + failed + STARTING)).isEmpty();
        assertThat(StartupLog.failure(failed)).isEmpty();
    }

    @Test
    void aRestoreIsDescribedByItsLastLineOfProgress() {
        assertThat(StartupLog.restoring("progress: copying\nprogress: replaying WAL\nLOG: a user's words"))
                .isEqualTo("its restore is replaying WAL");
    }

    private static final String NO_PAGES =
            "2026-01-01 00:00:00 UTC [40] FATAL:  could not map anonymous shared memory:" + " Cannot allocate memory\n";
    private static final String STARTING = "2026-01-01 00:00:02 UTC [44] LOG:  starting PostgreSQL 17.6\n";

    @Test
    void namesMissingPages() {
        assertThat(StartupLog.failure(NO_PAGES))
                .map(ServerState.Failing::fault)
                .contains(ServerState.Fault.PAGES_UNAVAILABLE);
    }

    @Test
    void forgetsMissingPagesOnceTheSegmentIsMapped() {
        assertThat(StartupLog.failure(NO_PAGES + STARTING)).isEmpty();
    }

    @Test
    void quotesNoLineThatMayHoldAUsersData() {
        assertThat(StartupLog.failure("FATAL:  password authentication failed for user \"hunter2\"\n"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PANIC:  could not write to file \"pg_wal/xlogtemp.81\": No space left on device",
                "FATAL:  could not extend file \"base/5/16384\": No space left on device",
                "OSError: [Errno 28] No space left on device",
                "pg_rewind: error: could not write file \"base/5/1\": No space left on device"
            })
    void namesAFullVolumeWhoeverMeetsIt(String line) {
        assertThat(StartupLog.failure(line)).map(ServerState.Failing::fault).contains(ServerState.Fault.VOLUME_FULL);
    }

    @Test
    void doesNotBlameTheVolumeForSemaphores() {
        assertThat(StartupLog.failure("FATAL:  could not create semaphores: No space left on device"))
                .map(ServerState.Failing::fault)
                .contains(ServerState.Fault.OTHER);
    }
}
