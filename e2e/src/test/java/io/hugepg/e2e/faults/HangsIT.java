package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The hangs that the pod itself must end, which a random run may not happen to try. */
@Tag("faults")
class HangsIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aFrozenPatroniIsFencedBeforeItsLockExpiresAndAFrozenPostmasterIsEnded() {
        Cluster async = sandbox.cluster("async", "instances: 2\ndurability: Asynchronous\nstorage: {size: 1Gi}");
        Cluster single = sandbox.cluster("single", "storage: {size: 1Gi}");
        List<Cluster> both = List.of(async.awaitReady(), single.awaitReady());
        Clients clients = Clients.start(sandbox, both);
        clients.awaitProgress(both);
        LabInstance frozen = async.primary();

        List.of(
                        ProcessFaults.freezePatroni(new Victim(async, true, 0, new Random(0))),
                        ProcessFaults.freezePostmaster(new Victim(single, true, 0, new Random(0))))
                .forEach(Fault.Cure::run);

        both.forEach(FaultRun::settle);
        clients.awaitProgress(both);
        assertThat(lastWords(frozen)).contains("Patroni has stood still");
        assertThat(lastWords(single.primary())).contains("has not answered a new connection");
        assertThat(new Commits(clients.commits().get("async")).overlapping()).isEmpty();
    }

    @Test
    void aShutdownThatPostgresNeverFinishesAfterACrashIsEnded() {
        LabInstance only =
                sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady().primary();

        // Crash recovery begins by syncing the data, so there is time to ask for the shutdown before it replays
        // anything.
        only.background(
                "postmaster=$(head -n 1 $PGDATA/postmaster.pid); kill -9 $(grep -lsa \"walwrite[r]\" /proc/[0-9]*/cmdline | cut -d/ -f3); until read -ra now </proc/$postmaster/task/$postmaster/children; [[ ${now[0]} -gt $BASHPID ]]; do :; done; kill -STOP ${now[0]}; sleep 1; kill -INT $postmaster; sleep 1; kill -CONT ${now[0]}");

        Lab.await("the guard to end the container").until(() -> only.restarts() > 0);
        assertThat(lastWords(only)).contains("its shutdown has stood still");
        only.awaitSql("select pg_is_in_recovery()", "f");
    }

    @Test
    void whatAKilledPostmasterLeavesRunningDoesNotHoldUpTheNext() {
        LabInstance only =
                sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady().primary();
        only.sql("create table kept as select 1");
        only.background("psql -c 'do $$ begin loop end loop; end $$' -d application_name=stuck");
        // It waits for a program, as the archiver does.
        only.background("psql -c \"copy kept from program 'sleep 4321'\" -d application_name=stuck");
        only.awaitSql(
                "select count(*) from pg_stat_activity where application_name = 'stuck' and state = 'active'", "2");
        String program = "grep -lsaP '^sleep\\x004321' /proc/[0-9]*/cmdline || true";
        Lab.await("the program").until(() -> !only.shell(program).ok().isBlank());

        only.shell("kill -KILL $(head -n 1 $PGDATA/postmaster.pid)").ok();

        only.awaitSql("table kept", "1");
        assertThat(only.shell(program).ok()).isBlank();
        assertThat(only.restarts()).isZero();
        // After a single failed start, Patroni would hand over to a replica that may lack commits.
        assertThat(only.log()).contains("had outlived its postmaster").doesNotContain("is still in use");
    }

    private String lastWords(LabInstance instance) {
        return Lab.await("the log of the last container")
                .until(
                        () -> sandbox.kubectl("logs", "--previous", "--tail=20", instance.podName()),
                        outcome -> outcome.exit() == 0)
                .ok();
    }
}
