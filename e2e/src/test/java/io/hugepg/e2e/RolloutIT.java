package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.LabInstance;
import io.hugepg.e2e.support.Sandbox;
import io.hugepg.e2e.support.Segment;
import io.hugepg.e2e.support.Writer;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Changes to a two-instance cluster in the default mode, under a client that must lose nothing. */
@Tag("ci")
class RolloutIT {
    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    private static Cluster shop;
    private static Writer writer;

    @BeforeAll
    static void start() {
        shop = sandbox.example("two-instances.yaml", "shop").awaitReady();
        writer = Writer.start(shop);
    }

    @AfterEach
    void nothingIsLost() {
        shop.awaitReady();
        writer.assertNothingLost();
    }

    @Test
    void buffersGoUpAndDownBySwitchover() {
        LabInstance first = shop.primary();
        long before = first.request("hugepages-2Mi");

        shop.patch("postgres: {parameters: {shared_buffers: 512MB}}").awaitReady();

        assertThat(shop.primary()).isNotEqualTo(first);
        assertThat(shop.instances()).allSatisfy(instance -> {
            assertThat(instance.sql("show shared_buffers")).isEqualTo("512MB");
            assertThat(Segment.of(instance).size())
                    .isGreaterThan(before)
                    .isLessThanOrEqualTo(instance.request("hugepages-2Mi"));
        });

        shop.patch("postgres: {parameters: {shared_buffers: 256MB}}").awaitReady();

        assertThat(shop.instances())
                .allSatisfy(instance ->
                        assertThat(instance.request("hugepages-2Mi")).isEqualTo(before));
    }

    @Test
    void aSwitchoverGoesToAReplicaThatHoldsThePrimarysHotBlocks() {
        LabInstance replica = shop.replicas().get(0);
        shop.sql("create extension pg_buffercache; create table hot as select generate_series(1, 200000)");
        String blocks = "from pg_buffercache where relfilenode = pg_relation_filenode('hot') and relforknumber = 0"
                + " and relblocknumber < 800;";
        Lab.await("the replica to hold none of the table").ignoreExceptions().until(() -> {
            replica.sql("select count(*) from hot; select pg_buffercache_evict(bufferid) " + blocks);
            return replica.sql("select count(*) " + blocks).equals("0");
        });
        shop.sql("select count(*) from hot");
        String hot = shop.sql("select count(*) " + blocks);

        shop.annotate("switchover", replica.name() + "@warm").awaitPrimary(replica);

        assertThat(Long.parseLong(hot)).isPositive();
        assertThat(replica.sql("select count(*) " + blocks)).isEqualTo(hot);
        assertThat(replica.shell("pg_dump --schema-only postgres; pg_dump --schema-only app")
                        .ok())
                .contains("written")
                .doesNotContain("prewarm");
    }

    @Test
    void theReplicaTakesOverWhenThePrimarysPodIsDeleted() {
        LabInstance replica = shop.replicas().get(0);

        sandbox.kubectl("delete", "pod", shop.primary().podName()).ok();

        shop.awaitPrimary(replica);
    }

    @Test
    void aDrainOfThePrimarysNodeFinishesAfterASwitchover() {
        LabInstance replica = shop.replicas().get(0);
        String node = shop.primary().node();
        try {
            Lab.kubectl(
                            "drain",
                            node,
                            "--delete-emptydir-data",
                            "--pod-selector=hugepg.io/cluster=shop",
                            "--timeout=90s")
                    .ok();

            assertThat(shop.labelledPrimary()).containsExactly(replica);
            assertThat(shop.events("Switchover")).anyMatch(message -> message.contains("drained"));
            writer.awaitProgress();
            shop.await("Schedulable", "False", "cordon");
        } finally {
            Lab.kubectl("uncordon", node).ok();
        }
    }

    @Test
    void aChangeThatDoesNotFitStopsNoPodWhetherPagesCpuOrQuotaAreShort() {
        Map<String, String> before = shop.incarnations();

        shop.patch("postgres: {parameters: {shared_buffers: 8GB, work_mem: 64MB}}");
        assertThat(shop.await("Schedulable", "False").reason()).isEqualTo("InsufficientHugePages");
        shop.await("Ready", "False", "RolloutBlocked");

        shop.patch("postgres: {parameters: {shared_buffers: 256MB}}\nresources: {requests: {cpu: 64}}");
        assertThat(shop.await("Schedulable", "False").reason()).isEqualTo("InsufficientResources");
        assertThat(shop.sql("show work_mem"))
                .as("a setting that came with the blocked change")
                .isEqualTo("4MB");

        sandbox.kubectl("create", "quota", "pages", "--hard=requests.hugepages-2Mi=700Mi")
                .ok();
        try {
            Lab.await("the quota to be counted")
                    .until(() -> sandbox.kubectl("get", "quota", "pages", "-o", "jsonpath={.status.used}")
                            .ok()
                            .contains("Mi"));
            shop.patch("postgres: {parameters: {shared_buffers: 384MB}}\nresources: {requests: {cpu: 100m}}");
            assertThat(shop.await("Schedulable", "False").reason()).isEqualTo("QuotaExceeded");
            shop.patch("postgres: {parameters: {shared_buffers: 256MB, work_mem: null}}")
                    .awaitReady();
        } finally {
            sandbox.kubectl("delete", "quota", "pages").ok();
        }

        assertThat(shop.incarnations()).isEqualTo(before);
    }

    @Test
    void patronisConfigMapsAreRestored() {
        String systemId = shop.sql("select system_identifier from pg_control_system()");

        sandbox.kubectl(
                        "delete",
                        "configmap",
                        "shop-config",
                        "shop-leader",
                        "shop-sync",
                        "shop-failover",
                        "--wait=false")
                .ok();

        Lab.await("Patroni's state")
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(sandbox.kubectl(
                                        "get",
                                        "configmap",
                                        "shop-config",
                                        "shop-leader",
                                        "shop-sync",
                                        "shop-failover",
                                        "-o",
                                        "yaml")
                                .ok())
                        .contains(systemId, "acquireTime", "sync_standby: shop-"));
    }

    @Test
    void volumesGrowAndNeverShrink() {
        shop.patch("storage: {size: 3Gi}").awaitReady();
        assertThat(sandbox.kubectl("get", "pvc", "-o", "jsonpath={.items[*].status.capacity.storage}")
                        .ok())
                .isEqualTo("3Gi 3Gi");

        shop.patch("storage: {size: 1Gi}").await("Stalled", "True", "at least 3Gi");

        shop.patch("storage: {size: 3Gi}");
    }

    @Test
    void hibernationFreesThePagesAndTheSamePrimaryWakes() {
        LabInstance primary = shop.primary();

        shop.patch("hibernate: true").await("Ready", "False", "Hibernated");
        assertThat(shop.pods()).isEmpty();

        assertThat(shop.patch("hibernate: false").awaitReady().primary()).isEqualTo(primary);
    }
}
