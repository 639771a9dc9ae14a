package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Work in phases shows in the status, and outlives the ledger. */
@Tag("ha")
class OperationsIT {
    private static final String TWO = "instances: 2\nstorage: {size: 1Gi}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aRebuildIsShownAndGoesOnWhenTheLedgerIsLost() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        db.sql("create table orders as select generate_series(1, 1000)");
        LabInstance replica = db.replicas().get(0);
        String claim = claimOf(replica);

        // The finalizer keeps the pod, and with it the claim.
        hold(replica, "[hugepg.io/test]");
        try {
            db.annotate("rebuild", replica.name());
            Lab.await("the pod to be deleted").until(() -> replica.pod().isMarkedForDeletion());
            sandbox.kubectl("delete", "configmap", "db-ledger").ok();
            Lab.await("the ledger to be rebuilt")
                    .until(() -> !db.events("LedgerRebuilt").isEmpty());
            awaitPhase(db, "Rebuild DeletingVolume");
            assertThat(Lab.kubectl("hugepg", "status", "db", "-n", sandbox.namespace())
                            .out())
                    .contains("Operation: Rebuild, DeletingVolume. Deleting the volume of " + replica.name());
        } finally {
            hold(replica, "null");
        }

        awaitPhase(db, "Rebuild Copying");
        assertThat(db.awaitReady().status().operation()).isNull();
        assertThat(claimOf(replica)).isNotEqualTo(claim);
        assertThat(replica.sql("select count(*) from orders")).isEqualTo("1000");
        assertThat(db.events("Rebuilding")).hasSize(1);
    }

    @Test
    void aRequestedSwitchoverGoesOnWhenTheLedgerIsLost() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        LabInstance replica = db.replicas().get(0);
        replica.signal("STOP", "keeper[.]py");
        db.sql("select pg_create_physical_replication_slot('standby', true)");

        db.annotate("switchover", replica.name() + "@1");
        awaitPhase(db, "Switchover CopyingSlots");
        Operator.whileStopped(() -> {
            sandbox.kubectl("delete", "configmap", "db-ledger").ok();
            replica.signal("CONT", "keeper[.]py");
        });

        assertThat(db.awaitPrimary(replica).status().operation()).isNull();
        assertThat(db.sql("select count(*) from pg_replication_slots where slot_name = 'standby'"))
                .isEqualTo("1");
    }

    @Test
    void aLedgerOfANewerOperatorStopsEveryChange() {
        Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady();
        String ledger = sandbox.kubectl(
                        "patch",
                        "configmap",
                        "db-ledger",
                        "--patch=data: {format: '3'}",
                        "-o=jsonpath={.metadata.resourceVersion}")
                .ok();

        db.patch("instances: 2").await("Ready", "Unknown", "LedgerTooNew");

        assertThat(db.pods()).hasSize(1);
        assertThat(sandbox.kubectl("get", "configmap", "db-ledger", "-o=jsonpath={.metadata.resourceVersion}")
                        .ok())
                .isEqualTo(ledger);
    }

    private static void awaitPhase(Cluster db, String phase) {
        Lab.await(phase)
                .until(
                        () -> Optional.ofNullable(db.status().operation())
                                .map(operation -> operation.kind() + " " + operation.phase())
                                .orElse(""),
                        phase::equals);
    }

    private String claimOf(LabInstance instance) {
        return sandbox.kubectl("get", "pvc", instance.name(), "-o=jsonpath={.metadata.uid}")
                .ok();
    }

    private void hold(LabInstance instance, String finalizers) {
        sandbox.kubectl(
                        "patch",
                        "pod",
                        instance.podName(),
                        "--type=merge",
                        "--patch=metadata: {finalizers: " + finalizers + "}")
                .ok();
    }
}
