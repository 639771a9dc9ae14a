package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nodes, the network, the operator and the API server fail, under a client that must lose nothing. */
@Tag("ha")
class FailuresIT {
    private static final String TWO = "instances: 2\nstorage: {size: 1Gi}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
    }

    @Test
    @Tag("ci")
    void aReplicaTakesOverFromAPrimaryThatDiesAndNoAcknowledgedRowIsLost() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        LabInstance replica = db.replicas().get(0);
        Writer writer = Writer.start(db);

        db.primary().shell("kill -9 -1");

        db.awaitPrimary(replica);
        writer.assertNothingLost();
        assertThat(Operator.get("/metrics"))
                .containsPattern("hugepg_cluster_failovers_total\\{.*" + sandbox.namespace() + ".*} 1");
    }

    @Test
    void thePrimarysNodeIsCutWithAClientOnItsSideAndTheOperatorStopped() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        LabInstance old = db.primary();
        LabInstance replica = db.replicas().get(0);
        String node = old.node();
        Writer outside = Writer.start(db);
        Writer inside = Writer.start(db, node);

        Operator.whileStopped(() -> {
            Lab.run("cut", node).ok();
            Lab.await("the replica alone to be labelled primary")
                    .until(() -> db.labelledPrimary().equals(List.of(replica)));
            outside.awaitProgress();
            assertThat(outside.connectionsOfTwenty()).isEqualTo(20);
            Lab.run("heal", node).ok();
            Lab.await("the old primary to stream")
                    .until(() -> replica.sql("select count(*) from pg_stat_replication where state = 'streaming'")
                            .equals("1"));
        });

        db.awaitPrimary(replica);
        outside.assertNothingLost();
        inside.assertNothingLost();
        assertThat(sandbox.kubectl("logs", old.podName()).ok()).contains("pg_rewind");
    }

    @Test
    void aReplicasNodeIsCutAndOnlyTheStrictModeStallsForGood() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        Writer writer = Writer.start(db);
        LabInstance primary = db.primary();
        String node = db.replicas().get(0).node();

        Lab.run("cut", node).ok();
        Lab.await("the primary to go on alone")
                .until(() -> primary.sql("show synchronous_standby_names").isEmpty());
        writer.assertNothingLost();
        Lab.run("heal", node).ok();

        db.patch("durability: StrictSynchronous").awaitReady();
        Lab.run("cut", node).ok();
        Lab.await("the primary to lose its replica")
                .until(() ->
                        primary.sql("select count(*) from pg_stat_replication").equals("0"));
        int acknowledged = writer.acknowledged().size();
        Lab.await("no write to be acknowledged")
                .during(Duration.ofSeconds(8))
                .until(() -> writer.acknowledged().size() == acknowledged);
        Lab.run("heal", node).ok();

        db.patch("durability: Asynchronous").awaitReady();
        assertThat(primary.sql("select sync_state from pg_stat_replication")).isEqualTo("async");
        assertThat(db.primary()).isEqualTo(primary);
        assertThat(db.events("Rebuilding")).as("a time-out rebuilds nothing").isEmpty();
        writer.assertNothingLost();
    }

    @Test
    void thePrimaryStaysReachableWhileTheApiServerIsNot() throws InterruptedException {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        Writer writer = Writer.start(db);
        Map<String, String> before = db.incarnations();
        // Nothing can be asked during the outage, so the client keeps its own record of new connections.
        writer.pod()
                .shell("""
                for i in {1..45}; do
                  PGCONNECT_TIMEOUT=5 PGHOSTADDR=%s psql "$(<uri)" -XAtc "insert into written values ('new', $i)" || echo failed
                  sleep 2
                done </dev/null &>/tmp/connections &""".formatted(sandbox.kubectl("get", "service", "db-rw", "-o", "jsonpath={.spec.clusterIP}")
                        .ok()))
                .ok();

        Lab.run("stop", "apiserver").ok();
        Thread.sleep(Duration.ofMinutes(1).toMillis());
        Lab.run("start", "apiserver").ok();

        Lab.await("the client's record")
                .ignoreExceptions()
                .until(() ->
                        writer.pod().shell("cat /tmp/connections").ok().lines().count() >= 45);
        assertThat(writer.pod().shell("cat /tmp/connections").ok().lines()).containsOnly("INSERT 0 1");
        assertThat(db.awaitReady().incarnations()).isEqualTo(before);
        writer.assertNothingLost();
    }

    @Test
    void aSmallerPoolAfterARebootIsExplainedAndADeletedNodesInstanceIsRebuilt() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        Writer writer = Writer.start(db);
        LabInstance replica = db.replicas().get(0);
        String node = replica.node();
        try {
            Lab.run("stop", node).ok();
            Lab.run("pool", node, "2Mi", "10").ok();
            Lab.run("start", node).ok();
            assertThat(db.await("Schedulable", "False", "InsufficientHugePages").message())
                    .contains("short");

            Lab.run("stop", node).ok();
            Lab.kubectl("delete", "node", node).ok();

            Lab.await("the instance to stream on another node")
                    .atMost(Duration.ofMinutes(4))
                    .until(() ->
                            db.status().instances().stream().allMatch(it -> it.ready() && !node.equals(it.node())));
        } finally {
            Lab.run("stop", node);
            Lab.run("pool", node, "2Mi", "768").ok();
            Lab.run("start", node).ok();
        }
        assertThat(db.awaitReady().events("Rebuilding")).anyMatch(message -> message.contains("Node"));
        writer.assertNothingLost();
    }
}
