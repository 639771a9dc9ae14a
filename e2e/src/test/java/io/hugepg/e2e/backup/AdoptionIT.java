package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Operator;
import io.hugepg.e2e.support.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Data outlives the resource, unless the policy says otherwise. */
@Tag("backup")
class AdoptionIT {
    private static final String TWO = "instances: 2\nstorage: {size: 1Gi}\ndurability: Asynchronous\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void applyingAgainKeepsRowsPasswordAndImageThoughAReplicaWasStaleAndDeleteRemovesAll() {
        Cluster db = sandbox.cluster("db", TWO + "deletionPolicy: Delete").awaitReady();
        LabInstance second = new LabInstance(sandbox, "db-2");
        db.patch("deletionPolicy: Retain")
                .awaitReady()
                .annotate("switchover", "db-2")
                .awaitPrimary(second);
        ClientPod application = sandbox.client("db-app");
        String uri = application.shell("cat uri").ok();
        String node = new LabInstance(sandbox, "db-1").node();
        try {
            Lab.kubectl("cordon", node).ok();
            sandbox.kubectl("delete", "pod", "db-1-0").ok();
            application
                    .shell("psql \"$(<uri)\" -c 'create table orders as select generate_series(1, 100)'")
                    .ok();
            db.delete();
            Lab.await("the pods to go").until(() -> db.pods().isEmpty());
        } finally {
            Lab.kubectl("uncordon", node).ok();
        }

        try {
            Operator.upgrade("--set", "postgres.image=localhost/hugepg/postgres:99");
            sandbox.cluster("db", TWO).awaitReady();
        } finally {
            Operator.upgrade("--set", "postgres.image=" + Lab.POSTGRES_IMAGE);
        }

        assertThat(db.primary()).isEqualTo(second);
        assertThat(db.status().image()).isEqualTo(Lab.POSTGRES_IMAGE);
        assertThat(application
                        .shell("psql '" + uri + "' -XAtc 'select count(*) from orders'")
                        .ok())
                .isEqualTo("100");
        Lab.await("the stale replica to catch up")
                .until(() -> db.replicas()
                        .get(0)
                        .psql("\\connect app\nselect count(*) from orders")
                        .out()
                        .strip()
                        .equals("100"));

        db.patch("deletionPolicy: Delete").awaitReady().delete();
        Lab.await("all to be gone")
                .untilAsserted(() -> assertThat(sandbox.kubectl(
                                        "get", "pvc,secret,configmap", "--selector=hugepg.io/cluster=db", "-o", "name")
                                .ok())
                        .isEmpty());
    }

    @Test
    void aClusterThatIsAppliedAgainAtOnceAfterDeleteStartsEmpty() {
        Cluster db = sandbox.cluster("db", TWO + "deletionPolicy: Delete").awaitReady();
        db.sql("create table orders ()");

        db.delete();

        assertThat(sandbox.cluster("db", TWO + "deletionPolicy: Delete")
                        .awaitReady()
                        .sql("select to_regclass('orders') is null"))
                .isEqualTo("t");
    }

    @Test
    void whatIsMadeAnewWhileAClusterIsDeletedGoesWithIt() {
        sandbox.cluster("db", "storage: {size: 1Gi}\ndeletionPolicy: Delete").awaitReady();

        // The first deletions start a reconcile, which is still running when the resource goes.
        sandbox.kubectl(
                        "delete",
                        "--wait=false",
                        "configmap/db-failover",
                        "configmap/db-sync",
                        "configmap/db-ledger",
                        "hpg/db")
                .ok();

        Lab.await("all to be gone")
                .untilAsserted(() -> assertThat(sandbox.kubectl(
                                        "get", "pvc,secret,configmap", "--selector=hugepg.io/cluster=db", "-o", "name")
                                .ok())
                        .isEmpty());
    }

    @Test
    void anAbandonedClaimToRunInitdbIsRepaired() {
        sandbox.apply(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: db-config, annotations: {initialize: ''}, labels: {app.kubernetes.io/managed-by: hugepg, hugepg.io/cluster: db}}}");

        assertThat(sandbox.cluster("db", TWO).awaitReady().sql("select 1")).isEqualTo("1");
    }

    @Test
    void retainTakesEffectWhileEveryPassFails() {
        Cluster db = sandbox.cluster("db", TWO + "deletionPolicy: Delete").awaitReady();
        sandbox.kubectl("patch", "configmap", "db-ledger", "--patch", "data: {ledger.json: '{'}")
                .ok();
        db.await("Ready", "Unknown", "LedgerDamaged");
        assertThat(db.patch("suspend: false").await("Ready", "Unknown").observedGeneration())
                .isGreaterThan(db.status().observedGeneration());

        db.patch("deletionPolicy: Retain");
        Lab.await("the generation to be observed")
                .until(() -> db.status().observedGeneration()
                        == db.get().getMetadata().getGeneration());

        assertThat(sandbox.kubectl(
                                "get",
                                "pvc,secret",
                                "--selector=hugepg.io/cluster=db",
                                "-o",
                                "jsonpath={..ownerReferences}")
                        .ok())
                .isEmpty();
    }

    @Test
    void imageAndStanzaOutliveALedgerThatIsLostInHibernation() {
        Cluster db = Archives.awaitHealthy(
                sandbox.cluster("db", TWO + "backup: {repository: " + Store.repository(sandbox) + "}"));
        String stanza = db.status().backup().stanza();
        db.patch("hibernate: true").await("Ready", "False", "Hibernated");
        sandbox.kubectl("delete", "configmap", "db-ledger").ok();
        try {
            Operator.upgrade("--set", "postgres.image=localhost/hugepg/postgres:99");
            Archives.awaitHealthy(db.patch("hibernate: false"));
        } finally {
            Operator.upgrade("--set", "postgres.image=" + Lab.POSTGRES_IMAGE);
        }

        assertThat(db.status().image()).isEqualTo(Lab.POSTGRES_IMAGE);
        assertThat(db.status().backup().stanza()).isEqualTo(stanza);
    }
}
