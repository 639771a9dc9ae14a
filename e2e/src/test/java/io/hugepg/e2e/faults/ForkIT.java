package io.hugepg.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two promotions that take the same timeline number. At random, that takes a fault within a second of a switchover. */
@Tag("faults")
class ForkIT {
    private static final String PROMOTE = "select pg_promote(); checkpoint;";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aReplicaOnATwinOfThePrimarysTimelineIsRebuilt() {
        Cluster db = sandbox.cluster("db", "instances: 2\ndurability: Asynchronous\nstorage: {size: 1Gi}")
                .awaitReady();
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        db.patch("suspend: true").await("Ready", "False", "Suspended");
        primary.shell("patronictl pause --wait").ok();

        replica.sql(PROMOTE + "create table unseen as select generate_series(1, 1000)");
        replica.shell("pg_ctl stop").ok();
        primary.shell("pg_ctl stop").ok();
        primary.shell("touch $PGDATA/standby.signal; pg_ctl start --log=/tmp/postgres.log")
                .ok();
        primary.sql(PROMOTE + "create table kept as select 42");
        Lab.await("the lock").until(() -> db.labelledPrimary().contains(primary));
        primary.shell("patronictl resume").ok();
        db.patch("suspend: false");

        Lab.await("a rebuild").until(() -> db.events("Rebuilding").toString().contains(replica.name() + " from"));
        assertThat(db.events("Rebuilding")).singleElement().asString().contains("forked");
        FaultRun.settle(db);
        assertThat(db.primary()).isEqualTo(primary);
        assertThat(replica.sql("select *, to_regclass('unseen') is null from kept"))
                .isEqualTo("42|t");
    }
}
