package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What it takes when an instance does not come back by itself. */
@Tag("ha")
class RepairsIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @AfterEach
    void healTheLab() {
        Lab.heal();
    }

    @Test
    void threeInstancesRollAndADeletedClaimIsRebuiltButABadRequestCostsNoVolume() {
        Cluster db = sandbox.cluster("db", "instances: 3\nstorage: {size: 1Gi}\ndurability: StrictSynchronous")
                .awaitReady();
        Writer writer = Writer.start(db);
        Map<String, String> before = db.incarnations();
        assertThat(db.patch("postgres: {parameters: {shared_buffers: 160MB}}")
                        .awaitReady()
                        .incarnations()
                        .values())
                .doesNotContainAnyElementsOf(before.values());

        LabInstance replica = db.replicas().get(0);
        String claim = claimOf(replica);
        db.annotate("switchover", "db2");
        Lab.await("a refusal")
                .until(() -> db.events("SwitchoverRefused").toString().contains("db2"));
        db.patch("storage: {storageClassName: shraed}").annotate("rebuild", replica.name());
        Lab.await("a refusal")
                .until(() -> db.events("RebuildRefused").toString().contains("shraed"));
        assertThat(claimOf(replica)).isEqualTo(claim);

        db.patch("storage: {storageClassName: null}").awaitReady();
        sandbox.kubectl("delete", "pvc", replica.name(), "--wait=false").ok();
        Lab.await("a new claim")
                .ignoreExceptions()
                .until(() -> !claimOf(replica).equals(claim));
        Lab.await("three instances").until(() -> db.status().readyInstances() == 3);
        writer.assertNothingLost();
    }

    @Test
    void aRebuildThatIsAskedForLeavesASilentNode() {
        Cluster db = sandbox.cluster("db", "instances: 2\nstorage: {size: 1Gi}").awaitReady();
        Writer writer = Writer.start(db);
        LabInstance replica = db.replicas().get(0);
        String node = replica.node();

        Lab.run("stop", node).ok();
        Lab.kubectl("wait", "--for=condition=Ready=Unknown", "node/" + node, "--timeout=2m")
                .ok();
        db.annotate("rebuild", replica.name());
        Lab.await("the instance to stream on another node")
                .until(() -> db.status().instances().stream().allMatch(it -> it.ready() && !node.equals(it.node())));
        writer.assertNothingLost();
    }

    @Test
    void aReplicaThatStayedAwayTakesOverOnlyWhenTold() {
        Cluster db =
                sandbox.cluster("db", "instances: 2\nstorage: {size: 256Mi}").awaitReady();
        LabInstance primary = db.primary();
        LabInstance replica = db.replicas().get(0);
        List<String> nodes = List.of(primary.node(), replica.node());
        try {
            Lab.kubectl("cordon", nodes.get(1)).ok();
            sandbox.kubectl("delete", "pod", replica.podName()).ok();
            primary.sql("create table orders ()");
            Lab.kubectl("cordon", nodes.get(0)).ok();
            sandbox.kubectl("delete", "pod", primary.podName()).ok();
            Lab.kubectl("uncordon", nodes.get(1)).ok();
            replica.awaitSql("select pg_is_in_recovery()", "t");
            Lab.await("the replica to stay one")
                    .during(Duration.ofSeconds(6))
                    .until(() -> replica.sql("select pg_is_in_recovery()").equals("t"));
            replica.shell("patronictl failover --candidate %s --force".formatted(replica.podName()))
                    .ok();
            Lab.await("the replica to lead")
                    .until(() -> replica.name().equals(db.status().primary()));
        } finally {
            nodes.forEach(node -> Lab.kubectl("uncordon", node).ok());
        }
    }

    @Test
    void aNodeThatLeavesTheKernelPolicyIsReportedAndItsInstanceKept() {
        String stated = "hugepg.io/stated-preemption";
        try {
            Lab.kubectl("annotate", "node", "node1", "--overwrite", stated + "=none")
                    .ok();
            Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}\nkernel: {excludePreemption: [lazy]}")
                    .awaitReady();
            Map<String, String> before = db.incarnations();

            Lab.kubectl("annotate", "node", db.primary().node(), "--overwrite", stated + "=lazy")
                    .ok();
            db.await("Schedulable", "False", "OutsideKernelPolicy");
            assertThat(db.incarnations()).isEqualTo(before);
        } finally {
            Lab.kubectl("annotate", "nodes", "--all", stated + "-").ok();
        }
    }

    private String claimOf(LabInstance instance) {
        return sandbox.kubectl("get", "pvc", instance.name(), "-o", "jsonpath={.metadata.uid}")
                .ok();
    }
}
