package io.hugepg.e2e.ha;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import io.hugepg.e2e.support.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The longer changes, each on a cluster of its own, under a client that must lose nothing. */
@Tag("ha")
class ChangesIT {
    private static final String TWO = "instances: 2\nstorage: {size: 1Gi}\n";

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void maxConnectionsGoesUpAndDownWithPostgresKilledMidway() {
        Cluster db = sandbox.cluster("db", TWO + "postgres: {parameters: {max_locks_per_transaction: 128}}")
                .awaitReady();
        Writer writer = Writer.start(db);
        long small = db.primary().request("hugepages-2Mi");

        // One goes up and another down in the same edit.
        db.patch("postgres: {parameters: {max_connections: 1000, max_locks_per_transaction: 64}}");
        killPostgresOnceConfigured(db, "\"max_connections\":\"1000\"", false);
        assertThat(db.awaitReady().instances()).allSatisfy(instance -> {
            assertThat(instance.sql("show max_connections; show max_locks_per_transaction"))
                    .isEqualTo("1000\n64");
            assertThat(instance.request("hugepages-2Mi")).isGreaterThan(small);
        });
        writer.assertNothingLost();

        db.patch("postgres: {parameters: {max_connections: 100}}");
        killPostgresOnceConfigured(db, "\"max_connections\":\"100\"", true);
        assertThat(db.awaitReady().instances()).allSatisfy(instance -> {
            assertThat(instance.sql("show max_connections")).isEqualTo("100");
            assertThat(instance.request("hugepages-2Mi")).isLessThan(small);
        });
        writer.assertNothingLost();
        assertThat(db.events("RolloutHalted")).isEmpty();
    }

    @Test
    void twoInstancesOnOneNodeMoveFrom2MiTo1GiPages() {
        Cluster db = sandbox.cluster(
                        "db",
                        TWO + "hugePages: {size: 2Mi}\nscheduling: {nodeSelector: {kubernetes.io/hostname: node3}}")
                .awaitReady();
        Writer writer = Writer.start(db);

        db.patch("hugePages: {size: 1Gi}").awaitReady();

        assertThat(db.instances())
                .allSatisfy(
                        instance -> assertThat(Segment.of(instance).pageSize()).isEqualTo(1L << 30));
        writer.assertNothingLost();
    }

    @Test
    void aReplacementThatCannotStartIsPutBackAndCorrectingTheSpecRecovers() {
        Cluster db = sandbox.cluster("db", TWO).awaitReady();
        Writer writer = Writer.start(db);
        LabInstance primary = db.primary();
        String untouched = db.incarnations().get(primary.name());

        // The fit check cannot know that the API server will refuse such a pod.
        db.patch("scheduling: {priorityClassName: no-such-class}").await("Stalled", "True", "RolloutHalted");
        Lab.await("the replica to stream again").until(() -> db.status().readyInstances() == 2);
        assertThat(db.incarnations()).containsEntry(primary.name(), untouched);

        db.patch(
                        "scheduling: {priorityClassName: null}\nhugePages: {policy: Disabled}\nresources: {limits: {memory: 300Mi}}")
                .awaitReady();

        assertThat(db.instances())
                .allSatisfy(
                        instance -> assertThat(Segment.of(instance).pageSize()).isEqualTo(4096));
        writer.assertNothingLost();
    }

    @Test
    void aSingleInstanceRestartsInPlaceAndRewarmsItself() {
        Cluster db = sandbox.cluster("db", "storage: {size: 1Gi}").awaitReady();
        Writer writer = Writer.start(db);
        db.sql(
                "create extension pg_buffercache; create table hot as select generate_series(1, 200000); vacuum analyze hot");
        String blocks = "select count(*) from pg_buffercache where relfilenode = pg_relation_filenode('hot')";
        String hot = db.sql(blocks);
        Map<String, String> before = db.incarnations();
        assertThat(sandbox.kubectl("get", "pdb", "-o", "name").ok()).isEmpty();

        db.patch("suspend: true").annotate("restart", "1").await("Ready", "False", "Suspended");
        assertThat(db.incarnations()).isEqualTo(before);
        db.patch("suspend: false").awaitReady();

        assertThat(db.incarnations()).isNotEqualTo(before);
        assertThat(db.events("ReplacingPod")).anyMatch(message -> message.contains("in place"));
        Lab.await("its buffers to be loaded again").until(() -> db.sql(blocks).equals(hot));

        // The lab has one Postgres image; its ID is another name for it.
        String image =
                db.primary().pod().getStatus().getContainerStatuses().get(0).getImageID();
        assertThat(db.patch("image: '" + image + "'")
                        .awaitReady()
                        .primary()
                        .pod()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage())
                .isEqualTo(image);
        writer.assertNothingLost();
    }

    @Test
    void scalingKeepsThePrimaryAndARebuildMovesAnInstanceToAnotherPool() {
        Cluster db = sandbox.cluster("db", TWO + "scheduling: {nodeSelector: {karpenter.sh/nodepool: huge-2mi}}")
                .awaitReady();
        Writer writer = Writer.start(db);
        LabInstance third = new LabInstance(sandbox, "db-3");
        db.patch("instances: 3").awaitReady().annotate("switchover", "3").awaitPrimary(third);
        assertThat(sandbox.kubectl("get", "pdb", "-o", "name").ok().lines()).hasSize(2);

        // The kubelet may count the former primary's restart against it only now, and an unready replica would go
        // first.
        Lab.await("all three to stay ready")
                .during(Duration.ofSeconds(4))
                .until(() -> db.status().readyInstances() == 3);
        db.patch("instances: 2").awaitReady();
        assertThat(db.instances()).extracting(LabInstance::name).containsExactly("db-1", "db-3");
        Lab.await("the surplus claim to go")
                .until(() -> !sandbox.kubectl("get", "pvc", "-o", "name").ok().contains("db-2"));

        db.patch("scheduling: {nodeSelector: {karpenter.sh/nodepool: huge-1gi}}")
                .await("Ready", "False", "RolloutBlocked");
        db.annotate("rebuild", "db-1");
        Lab.await("db-1 to stream on node3")
                .until(() -> db.status().instances().stream().anyMatch(it -> it.ready() && "node3".equals(it.node())));
        db.annotate("rebuild", "db-3").awaitReady();

        assertThat(db.instances()).extracting(LabInstance::node).containsOnly("node3");
        writer.assertNothingLost();
    }

    /** Kills a server as soon as Patroni holds the new value, which is the moment that an exact request would not survive. */
    private void killPostgresOnceConfigured(Cluster db, String setting, boolean replicaToo) {
        Lab.await("Patroni to be given " + setting)
                .until(() -> sandbox.kubectl(
                                "get", "configmap", "db-config", "-o", "jsonpath={.metadata.annotations.config}")
                        .ok()
                        .contains(setting));
        List<LabInstance> victims = replicaToo ? db.instances() : db.labelledPrimary();
        assertThat(victims.stream()
                        .filter(victim -> victim.shell("kill -9 $(head -n 1 $PGDATA/postmaster.pid)")
                                        .exit()
                                == 0))
                .isNotEmpty();
    }
}
