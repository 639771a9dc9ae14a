package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.backup.Archives;
import io.hugepg.e2e.backup.Store;
import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whatever users have set or used up, the sessions of the operator, Patroni and pgBackRest get in and work. */
@Tag("ha")
class OwnSessionsIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aClusterStartsBacksUpWarmsAndRewindsUnderHostileSettingsWithEveryConnectionTaken() {
        Cluster db = Archives.awaitHealthy(sandbox.cluster("db", """
                instances: 2
                storage: {size: 1Gi}
                postgres:
                  parameters:
                    max_connections: 25
                    superuser_reserved_connections: 0
                    default_transaction_read_only: "on"
                    default_transaction_isolation: serializable
                    idle_session_timeout: 1s
                    statement_timeout: 1ms
                    pg_stat_statements.track: all
                backup: {repository: %s}
                """.formatted(Store.repository(sandbox))));
        String plainly =
                "PGOPTIONS='-c statement_timeout=0 -c default_transaction_read_only=off -c idle_session_timeout=0' ";
        ClientPod application = sandbox.client("db-app");
        application
                .shell(
                        plainly + "pgbench --initialize --quiet --scale 3 \"$(<uri)\"; " + plainly
                                + "psql \"$(<uri)\" -c 'alter database app set role = app' -c 'select count(*) from pgbench_accounts'")
                .ok();
        LabInstance first = db.primary();
        LabInstance second = db.replicas().get(0);
        first.shell(plainly + "psql -c \"alter role postgres set transaction_timeout = '1ms'\"")
                .ok();

        db.patch("databases: [{name: app, extensions: [pg_stat_statements]}]")
                .awaitReady()
                .switchOverTo(second);
        assertThat(db.events("Warmed")).hasSize(1);
        assertThat(application
                        .shell(
                                plainly
                                        + "psql \"$(<uri)\" -XAtc \"select count(*) > 0, now() at time zone 'Asia/Calcutta' is not null from pg_stat_statements\"")
                        .ok())
                .isEqualTo("t|t");

        application
                .shell("for i in {1..30}; do while :; do " + plainly
                        + "psql \"$(<uri)\" -c 'select pg_sleep(600)' || sleep 1; done </dev/null &>/dev/null & done")
                .ok();
        second.diverge();
        second.signal("KILL", "^postgre[s]");
        Lab.await("clients to hold every connection of the new primary")
                .until(() -> first.log().contains("remaining connection slots are reserved"));
        Lab.await("the rewind").until(() -> second.log().contains("pg_rewind exit code=0"));
        db.awaitPrimary(first);
        Archives.ask(db, "crowded", "Full");
        Archives.await(sandbox, "crowded", "Completed");

        first.background("for i in {1..6}; do while :; do " + plainly
                + "psql -c 'select pg_sleep(600)' || sleep 1; done & done");
        Lab.await("superusers to take the rest")
                .until(() -> first.psql("select 1").err().contains("too many clients"));
        db.patch("roles: [{name: late, login: true}]").awaitReady();
        assertThat(db.events("Rebuilding")).isEmpty();
    }
}
