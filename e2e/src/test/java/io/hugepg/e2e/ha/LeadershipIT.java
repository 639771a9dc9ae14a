package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who takes over, and when nobody may. */
@Tag("ha")
class LeadershipIT {
    private static final String TWO = "instances: 2\nstorage: {size: 1Gi}\n";
    private static final String IN_RECOVERY = "select pg_is_in_recovery()";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
    }

    @ParameterizedTest
    @CsvSource({"Synchronous, db-sync", "Asynchronous, db-leader"})
    void aStaleReplicaDoesNotLeadWhenPatronisRecordIsDeleted(String durability, String record) {
        Cluster db = sandbox.cluster("db", TWO + "durability: " + durability).awaitReady();
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        String node = primary.node();
        String replicasNode = replica.node();
        Lab.run("stop", replicasNode).ok();
        primary.sql("create table orders as select generate_series(1, 100000)");
        Lab.await("Patroni to go on alone")
                .until(() -> sandbox.kubectl("get", "configmap", "db-sync", "-o", "jsonpath={..sync_standby}")
                        .ok()
                        .isEmpty());
        Lab.run("stop", node).ok();
        sandbox.kubectl("delete", "configmap", record).ok();
        Lab.run("start", replicasNode).ok();

        assertThat(db.await("Ready", "False", "record of who has every commit").message())
                .contains(primary.name());
        Lab.await("two attempts to be refused")
                .ignoreExceptions()
                .until(() -> replica.log().split("hugepg: not promoting", -1).length > 2);
        assertThat(replica.sql(IN_RECOVERY)).isEqualTo("t");
        Lab.run("start", node).ok();

        db.awaitStreaming().awaitPrimary(primary);
        replica.awaitSql("select count(*) from orders", "100000");
    }

    @Test
    void theSynchronousReplicaTakesOverHoweverFarAnUncommittedWriteRanAhead() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        db.await("Redundant", "True");
        Writer writer = Writer.start(db);
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        String node = primary.node();

        replica.signal("STOP", "walreceive[r]");
        primary.sql("begin; create table bulk as select generate_series(1, 600000); select pg_sleep(3); rollback");
        Lab.run("stop", node).ok();
        replica.signal("CONT", "walreceive[r]");

        replica.awaitSql(IN_RECOVERY, "f");
        db.await("Redundant", "False", "NoSynchronousReplica");
        writer.assertNothingLost();
    }

    @Test
    void aPrimaryLeavesATaintedNodeAndARestartOnASilentNodeHoldsNothingUp() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        LabInstance first = db.primary();
        LabInstance second = db.replicas().get(0);
        try {
            Lab.kubectl("taint", "node", first.node(), "karpenter.sh/disrupted:NoSchedule")
                    .ok();
            db.awaitPrimary(second);
        } finally {
            Lab.kubectl("taint", "node", first.node(), "karpenter.sh/disrupted-")
                    .ok();
        }

        // The switchover's call stays open for as long as the checkpoint does not end.
        String node = second.node();
        second.signal("STOP", "checkpointe[r]");
        int asked = db.events("Switchover").size();
        db.annotate("switchover", first.name() + "@silent");
        Lab.await("the call").until(() -> db.events("Switchover").size() > asked);
        Lab.run("cut", node).ok();
        Lab.run("stop", node).ok();
        db.patch("instances: 1");
        Lab.await("the operator to move on")
                .until(() -> !db.events("ScalingDown").isEmpty());
        assertThat(db.events("ScalingDown").toString()).contains("Removing " + second.name());
        // A pass writes its Events before its status.
        Lab.await("the status to follow")
                .until(() -> first.name().equals(db.status().primary()));
    }

    @Test
    void aReplicaTakesOverFromAPrimaryWhosePatroniIsKilledAndAShortageOfMemoryIsNamed() {
        Cluster db = sandbox.cluster("db", TWO + "resources: {limits: {memory: 300Mi}}\nhugePages: {policy: Disabled}")
                .awaitReady();
        Writer writer = Writer.start(db);
        LabInstance hungry = db.primary();
        assertThat(hungry.sql("select pg_read_file('/proc/self/oom_score_adj')"))
                .isEqualTo("1000");

        hungry.psql("select length(string_agg(repeat('x', 1000), '')) from generate_series(1, 900000)")
                .refusal();
        Lab.await("an Event").until(() -> db.events("OutOfMemory").toString().contains(hungry.name()));
        assertThat(hungry.restarts()).as("restarts of the container").isZero();
        db.awaitStreaming().await("Ready", "True", "ran out of memory");

        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        primary.shell("kill -9 $(grep -lsx patroni /proc/[0-9]*/comm | cut -d/ -f3)");
        replica.awaitSql(IN_RECOVERY, "f");
        Lab.await("the last words of the container")
                .until(
                        () -> sandbox.kubectl("logs", "--previous", primary.podName())
                                .out(),
                        log -> log.contains("gave up the leader lock"));
        writer.assertNothingLost();
    }

    @Test
    void aReplicaTakesOverThoughEveryPodsTokenIsVoid() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        db.await("Redundant", "True");
        Writer writer = Writer.start(db);
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        sandbox.kubectl("delete", "serviceaccount", "db-postgres").ok();
        db.await("Ready", "False", "TokensRevoked");
        Lab.await("the API server to refuse the token")
                .until(() -> primary.log().contains("Unauthorized"));

        Lab.run("stop", primary.node()).ok();

        Lab.await(replica.name() + " to lead")
                .atMost(Duration.ofMinutes(4))
                .until(() -> replica.name().equals(db.status().primary()));
        writer.assertNothingLost();
    }

    @Test
    void aBusyPrimaryIsNeitherKilledNorCalledUnreachable() {
        Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady();
        LabInstance only = db.primary();
        Map<String, String> before = db.incarnations();

        only.background("psql -c 'begin; lock pg_authid; select pg_sleep(95); commit'; touch /tmp/unlocked");
        db.await("Ready", "False", "Busy");
        Lab.await("the lock to end")
                .until(() -> only.shell("test -e /tmp/unlocked").exit() == 0);

        assertThat(db.awaitReady().incarnations()).isEqualTo(before);
    }

    /** The pod's Python against a server of its own, whose authority has no key identifiers. */
    @Test
    void anOlderAuthorityIsTrustedAndChainAndNameAreStillVerified() {
        LabInstance only =
                sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady().primary();

        assertThat(sandbox.feed(
                                Lab.read("e2e/src/test/resources/older-authority.py"),
                                "exec",
                                "-i",
                                "--quiet",
                                only.podName(),
                                "--",
                                "python3",
                                "-B",
                                "-")
                        .ok()
                        .lines())
                .containsExactly("strict: refused", "ours: trusted", "other name: refused", "other authority: refused");
    }
}
